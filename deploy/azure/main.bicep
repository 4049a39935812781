// The site on Azure App Service, with managed PostgreSQL and Redis. See docs/hosting-reference.md.

@description('Unique in Azure. The site will be at https://NAME.azurewebsites.net.')
@minLength(3)
@maxLength(40)
param name string

@description('A container registry in this resource group, which holds the image.')
param registryName string

@description('With a tag of its own for each release. App Service pulls the tag again at every restart.')
param image string

@secure()
@minLength(16)
param databasePassword string

@description('An IPv4 address that may reach PostgreSQL, to make an admin or a backup from there.')
param adminAddress string = ''

@description('All other settings, among them CARDSITE_SECRET_KEY. A deployment erases any that are not here.')
@secure()
param settings object

@minValue(1)
@maxValue(10)
param instances int = 2

param location string = resourceGroup().location

var databaseUser = 'cardsite'
var acrPullRole = '7f951dda-4ed3-4680-a7ca-43fe172d538d'

resource registry 'Microsoft.ContainerRegistry/registries@2023-07-01' existing = {
  name: registryName
}

resource identity 'Microsoft.ManagedIdentity/userAssignedIdentities@2023-01-31' = {
  name: name
  location: location
}

resource mayPull 'Microsoft.Authorization/roleAssignments@2022-04-01' = {
  scope: registry
  name: guid(registry.id, identity.id, acrPullRole)
  properties: {
    principalId: identity.properties.principalId
    principalType: 'ServicePrincipal'
    roleDefinitionId: subscriptionResourceId('Microsoft.Authorization/roleDefinitions', acrPullRole)
  }
}

resource postgres 'Microsoft.DBforPostgreSQL/flexibleServers@2024-08-01' = {
  name: name
  location: location
  // The size below this one allows too few connections for two instances.
  sku: { name: 'Standard_B2s', tier: 'Burstable' }
  properties: {
    version: '16'
    administratorLogin: databaseUser
    administratorLoginPassword: databasePassword
    storage: { storageSizeGB: 32 }
    backup: { backupRetentionDays: 7 }
  }

  // The server takes one change at a time, so each of these waits for the last.
  resource database 'databases' = {
    name: 'cardsite'
    properties: { charset: 'UTF8', collation: 'en_US.utf8' }
  }

  resource fromAzure 'firewallRules' = {
    name: 'azure-services'
    properties: { startIpAddress: '0.0.0.0', endIpAddress: '0.0.0.0' }
    dependsOn: [database]
  }

  resource fromAdmin 'firewallRules' = if (!empty(adminAddress)) {
    name: 'admin'
    properties: { startIpAddress: adminAddress, endIpAddress: adminAddress }
    dependsOn: [fromAzure]
  }
}

resource redis 'Microsoft.Cache/redisEnterprise@2025-07-01' = {
  name: name
  location: location
  sku: { name: 'Balanced_B0' }
  properties: {
    highAvailability: 'Disabled'
    minimumTlsVersion: '1.2'
    publicNetworkAccess: 'Enabled'
  }

  resource database 'databases' = {
    name: 'default'
    properties: {
      accessKeysAuthentication: 'Enabled'
      clientProtocol: 'Encrypted'
      // One endpoint. The default, OSSCluster, needs a client that speaks Redis Cluster.
      clusteringPolicy: 'EnterpriseCluster'
      port: 10000
    }
  }
}

resource plan 'Microsoft.Web/serverfarms@2023-12-01' = {
  name: name
  location: location
  kind: 'linux'
  sku: { name: 'P0v3', capacity: instances }
  properties: { reserved: true }
}

resource site 'Microsoft.Web/sites@2023-12-01' = {
  name: name
  location: location
  kind: 'app,linux,container'
  identity: {
    type: 'UserAssigned'
    userAssignedIdentities: { '${identity.id}': {} }
  }
  properties: {
    serverFarmId: plan.id
    httpsOnly: true
    clientAffinityEnabled: false
    siteConfig: {
      linuxFxVersion: 'DOCKER|${registry.properties.loginServer}/${image}'
      acrUseManagedIdentityCreds: true
      acrUserManagedIdentityID: identity.properties.clientId
      webSocketsEnabled: true
      // The turn clock runs in the site's processes.
      alwaysOn: true
      healthCheckPath: '/healthz'
      ftpsState: 'Disabled'
    }
  }
  dependsOn: [mayPull, postgres::fromAzure]

  resource environment 'config' = {
    name: 'appsettings'
    properties: union(
      {
        CARDSITE_URL: 'https://${site.properties.defaultHostName}'
        DATABASE_URL: 'postgres://${databaseUser}:${uriComponent(databasePassword)}@${postgres.properties.fullyQualifiedDomainName}/${postgres::database.name}?sslmode=require'
        REDIS_URL: 'rediss://:${uriComponent(redis::database.listKeys().primaryKey)}@${redis.properties.hostName}:10000/0'
        WEBSITES_PORT: '8000'
        // The site takes up to 8 s to finish its requests, and would be killed after 5.
        WEBSITES_CONTAINER_STOP_TIME_LIMIT: '30'
        WEBSITES_ENABLE_APP_SERVICE_STORAGE: 'false'
      },
      settings
    )
  }

  // On Linux, this keeps the container's output.
  resource logs 'config' = {
    name: 'logs'
    properties: {
      httpLogs: { fileSystem: { enabled: true, retentionInDays: 14, retentionInMb: 100 } }
    }
    dependsOn: [environment]
  }
}

output url string = 'https://${site.properties.defaultHostName}'
output databaseHost string = postgres.properties.fullyQualifiedDomainName

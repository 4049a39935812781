// Copy this to site.bicepparam, fill it in, and keep it private. Every deployment uses it.
using 'main.bicep'

param name = 'MYSITE'
param registryName = 'MYREGISTRY'
param image = 'cardsite:TAG'
// openssl rand -hex 24
param databasePassword = ''
param adminAddress = ''

// Any setting in docs/hosting-reference.md. Set them here, never in the portal: a deployment erases those.
param settings = {
  // A new site needs one: openssl rand -hex 32. Leave it empty only if the site has run without.
  CARDSITE_SECRET_KEY: ''
}

"""What all of a site's processes must agree on, kept in the one place that they all share."""

from django.db import models


class Installation(models.Model):
    """One row."""

    # Only a site begun by 0.2.0 or earlier has its key here, perhaps as its one lasting copy.
    secret_key = models.TextField(blank=True)
    secret_key_digest = models.CharField(max_length=64)
    # Of the last REDIS_URL that answered.
    redis_digest = models.CharField(max_length=64, blank=True)
    # What the health check writes.
    checked_at = models.DateTimeField(null=True)
    # The secret in the set-up link, while the site has no admin.
    setup_token = models.CharField(max_length=64, blank=True)
    # Of the nightly backup. A new site counts as having just tried, as it has nothing to save.
    backup_tried_at = models.DateTimeField(null=True)
    backup_made_at = models.DateTimeField(null=True)
    backup_fault = models.TextField(blank=True)

    def __str__(self) -> str:
        return "the installation"


class SavedSetting(models.Model):
    """One of ``cardsite.lib.site_settings``, as it was saved in the browser."""

    name = models.CharField(primary_key=True, max_length=40)
    value = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.name


class Logo(models.Model):
    """The host's logo, drawn for one use. Kept here, every process and backup has it."""

    use = models.CharField(primary_key=True, max_length=20)
    png = models.BinaryField()

    def __str__(self) -> str:
        return self.use

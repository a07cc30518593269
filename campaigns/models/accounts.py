import secrets
from datetime import timedelta
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.urls import reverse
from django.utils import timezone

from toolkit.refusals import NotAllowed
from toolkit.text import digest_of, folded

# Hashed along with the token. No token has a colon, so a link of one kind cannot be used as the other.
_RECOVERY = "recovery:"


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(folded_name=folded(username or ""))

    def create_user(self, name: str, password: str | None = None, **fields: Any) -> "User":
        user = self.model(name=name, folded_name=folded(name), **fields)
        user.set_password(password)
        user.save()
        return user

    def create_superuser(self, folded_name: str, password: str | None = None) -> "User":
        """What `manage.py createsuperuser` calls."""
        return self.create_user(folded_name, password, is_owner=True)


class User(AbstractBaseUser):
    name = models.CharField(max_length=40)
    folded_name = models.CharField("name", max_length=160, unique=True)
    is_owner = models.BooleanField(default=False)
    is_founder = models.BooleanField(default=False)
    """Whether the owner allows them campaigns of their own. Ask `may_found`."""
    is_sample = models.BooleanField(default=False)
    is_stand_in = models.BooleanField(default=False)
    """Only a name on seats, for a deleted account or an imported player. Nobody can sign in as it."""

    USERNAME_FIELD = "folded_name"
    objects: ClassVar[UserManager] = UserManager()

    def __str__(self) -> str:
        return self.name

    @property
    def may_found(self) -> bool:
        """Whether they may start or import a campaign."""
        return self.is_owner or self.is_founder

    def require_may_found(self) -> None:
        if not self.may_found:
            raise NotAllowed("Ask the site's owner to let you start or import campaigns.")


class SignInLinks(models.Manager["SignInLink"]):
    def issue(
        self, user: User | None, lasts: timedelta, campaign_id: int | None = None, token: str = ""
    ) -> str:
        """Make a one-use link and return its path. With no user, it creates the site's owner."""
        token = self._add(token, user, lasts, campaign_id)
        return reverse("sign-in-link" if user else "claim", args=[token])

    def issue_recovery(self, user: User, lasts: timedelta, token: str = "") -> str:
        """A link that sets a new password. It replaces the person's other links."""
        self.filter(user=user).delete()
        return reverse("recover", args=[self._add(token, user, lasts, purpose=_RECOVERY)])

    def valid(self, token: str) -> models.QuerySet["SignInLink"]:
        return self.filter(digest=digest_of(token), expires_at__gt=timezone.now())

    def valid_for_recovery(self, token: str) -> models.QuerySet["SignInLink"]:
        return self.valid(_RECOVERY + token)

    def _add(
        self,
        token: str,
        user: User | None,
        lasts: timedelta,
        campaign_id: int | None = None,
        purpose: str = "",
    ) -> str:
        self.filter(expires_at__lt=timezone.now()).delete()
        token, expires_at = token or secrets.token_urlsafe(24), timezone.now() + lasts
        self.create(
            digest=digest_of(purpose + token), user=user, campaign_id=campaign_id, expires_at=expires_at
        )
        return token


class SignInLink(models.Model):
    """Deleted when it is used. Only a hash is kept, so a copy of the database signs nobody in."""

    digest = models.CharField(max_length=64, unique=True)
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    campaign = models.ForeignKey("Campaign", models.CASCADE, null=True, related_name="+")
    expires_at = models.DateTimeField()

    objects = SignInLinks()


class SentForm(models.Model):
    """A form that has done its work, so that it can be known when it comes again."""

    digest = models.CharField(max_length=64, db_index=True)
    """Of its address and fields."""
    browser = models.CharField(max_length=64, blank=True)
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    """Who was signed in afterwards."""
    password_mark = models.CharField(max_length=64, blank=True)
    """Set if the form signed them in. It no longer fits once their password changes."""
    led_to = models.TextField(blank=True)
    message = models.TextField(blank=True)
    at = models.DateTimeField(auto_now_add=True, db_index=True)

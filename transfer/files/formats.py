"""Every file says what it is and in which version, and is refused in a sentence if it cannot be read."""

from dataclasses import dataclass
from importlib.metadata import version
from typing import Any, TypeVar

from django.utils import timezone
from pydantic import AwareDatetime, BaseModel, ConfigDict, ValidationError

from toolkit.refusals import Refusal

STRICT = ConfigDict(strict=True, extra="forbid", ser_json_bytes="base64", val_json_bytes="base64")


class _Label(BaseModel):
    """The part of a header that no version will change."""

    format: str
    version: int


class Header(_Label):
    model_config = STRICT

    release: str
    made_at: AwareDatetime


H = TypeVar("H", bound=Header)


@dataclass(frozen=True)
class Format:
    key: str
    version: int
    noun: str
    where_it_opens: str

    def stamp(self) -> dict[str, Any]:
        """The header of a file that is being written."""
        made = {"release": version("geoza-table"), "made_at": timezone.now()}
        return {"format": self.key, "version": self.version, **made}

    def read(self, header_type: type[H], content: str | bytes) -> H:
        try:
            label = _Label.model_validate_json(content)
        except ValidationError as error:
            raise self.unreadable(f" ({first_fault(error)})") from None
        self.require(label.format)
        if label.version > self.version:
            raise Refusal(
                f"That {self.noun} is in version {label.version} of the format, and this site reads up to "
                f"version {self.version}. Upgrade Geoza Table first."
            )
        try:
            return header_type.model_validate_json(content)
        except ValidationError as error:
            raise self.inconsistent(first_fault(error)) from None

    def is_named_by(self, header: bytes) -> bool:
        """In any version."""
        try:
            return _Label.model_validate_json(header).format == self.key
        except ValidationError:
            return False

    def require(self, key: str) -> None:
        if key != self.key:
            other = next((known for known in (BACKUP, CAMPAIGN, PERSONA) if known.key == key), None)
            if not other:
                raise self.unreadable()
            raise Refusal(f"That is a {other.noun}, not a {self.noun}. {other.where_it_opens}")

    def unreadable(self, detail: str = "") -> Refusal:
        return Refusal(f"That file is cut off or damaged, or is not a {self.noun} of Geoza Table's{detail}.")

    def inconsistent(self, fault: str) -> Refusal:
        return Refusal(f"That {self.noun} cannot be used: {fault}.")


BACKUP = Format("geoza-backup", 1, "site backup", "The site's owner opens it with “geoza restore”.")
CAMPAIGN = Format("geoza-campaign", 4, "campaign file", "Import it under Campaigns.")
PERSONA = Format("geoza-persona", 2, "sheet file", "Import it on a campaign's list of sheets.")


def first_fault(error: ValidationError) -> str:
    fault = error.errors()[0]
    place = ".".join(map(str, fault["loc"]))[:80]
    message = fault["msg"].removeprefix("Value error, ").rstrip(".")[:200]
    return f"{place} is wrong ({message})" if place else message

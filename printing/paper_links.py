"""The journal's links and pictures on paper, where nothing can be tapped."""

import re

from markupsafe import Markup

from journal.directory import Listing
from journal.linking import PICTURE_NAME, PageLinks
from toolkit.obsidian_syntax import Reference

# The site's own fonts have these boxes, and not the ones that tasks have on screen.
_TASK_BOXES = {"☐": "□", "☑": "■"}
_TASK = re.compile('(?<=<li class="task">)(\\s*(?:<p>)?)([☐☑])')


class PaperLinks(PageLinks):
    """A link is only its words. A picture of the journal's is only its caption."""

    def tag_to(self, page: Listing, heading: str = "", look: str = "") -> Markup:
        return Markup("<a>")

    def opening_tag(self, reference: Reference) -> Markup:
        page = self.directory.resolve(reference.target, self.folder) if reference.target else None
        return self.tag_to(page) if page else Markup("<a>")

    def picture(self, reference: Reference) -> Markup:
        if PICTURE_NAME.fullmatch(reference.target):
            return Markup("<i>{}</i>").format(reference.caption_and_width[0])
        return super().picture(reference)

    def heading_id(self, words: str) -> str:
        return ""

    def markdown(self, text: str, deeper: int = 0) -> Markup:
        html = super().markdown(text, deeper)
        return Markup(_TASK.sub(lambda it: f'{it[1]}<span class="marks">{_TASK_BOXES[it[2]]}</span>', html))

"""A written book, taken apart for assertions."""

import re
from html.parser import HTMLParser


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.html, self.tags = html, []
        self.feed(html)
        self.ids = [tag["id"] for tag in self.tags if "id" in tag]

    def handle_starttag(self, tag, attributes):
        self.tags.append({"tag": tag, **dict(attributes)})

    def dead_links(self):
        return {tag["href"] for tag in self.tags if tag["tag"] == "a"} - {f"#{i}" for i in self.ids}

    def part(self, start, end):
        """The HTML from one id to another."""
        return self.html.partition(f' id="{start}"')[2].partition(f' id="{end}"')[0]

    def step(self, step):
        """The HTML of a step, without its substeps."""
        return self.html.partition(f'class="step" id="{step}"')[2].partition('class="step"')[0]


def plain(html):
    return " ".join(re.sub("<[^>]*>", "", html).split())

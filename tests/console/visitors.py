"""Uses the console over plain HTTP."""

import re
from html.parser import HTMLParser


class Visitor:
    def __init__(self, http):
        self.http = http

    def page(self, name="", **arguments):
        response = self.http.get(f"/console/{name}", params=arguments)
        assert response.status_code == 200, response.text
        return response.text

    @property
    def signed_in(self):
        return "Sign out" in self.http.get("/").text

    @property
    def key(self):
        return re.search(r'name="_key" value="(\w+)"', self.page())[1]

    def post(self, path, fields, **options):
        return self.http.post(f"/console/{path}", data={"_key": self.key, **fields}, **options)


def elements(html):
    """Return each element of a page as its tag and its attributes."""
    found = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(html)
    return found


def forms_in(html):
    """Return the operation of each form that calls one, with the arguments that it can send."""
    return [
        (operation, set(re.findall(r' name="([a-z]\w*)', body)))
        for operation, body in re.findall(r'action="/console/do/(\w+)"(.*?)</form>', html, re.S)
    ]

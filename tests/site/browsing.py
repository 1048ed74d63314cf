"""What the browser tests share."""

HOSTILE = '</script><img src=x onerror=alert(1)> "it\'s" =1+1; DROP TABLE text'


class Visit:
    def __init__(self, page, root):
        self.page, self.root = page, root
        self.requests, self.problems = [], []
        page.set_default_timeout(15_000)
        page.on("request", lambda request: self.requests.append(request.url))
        page.on("console", lambda message: message.type == "error" and self.problems.append(message.text))
        page.on("pageerror", lambda error: self.problems.append(str(error)))

    def open(self, address=""):
        self.page.goto(f"{self.root}/index.html#/{address}")
        return self.page

    def arrive(self, title):
        """Wait for the page with this heading."""
        self.page.get_by_role("heading", level=1, name=title, exact=True).wait_for()

    def follow(self, heading, name):
        """Take the link of that name under that heading."""
        section = self.page.locator("section", has=self.page.locator("h2", has_text=heading))
        section.locator(".card", has_text=name).first.click()

    def search(self, text):
        """The titles of the results."""
        self.page.get_by_label("Search everything").fill(text)
        self.arrive(f"Results for “{text}”")
        return self.texts(".card b")

    def texts(self, selector):
        return self.page.locator(f"main {selector}").all_text_contents()

    def canvas(self):
        return self.page.locator("canvas").screenshot(type="jpeg")

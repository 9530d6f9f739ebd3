"""The Python side of the site's playground. It needs NumPy alone, to run in a browser.

None of it is public. `learners` calls `lecturelib.plain` and describes its working,
`fitting` and `pictures` turn that into what the page draws, and `page` is what the
page's scripts call.
"""

"""Score sheets as families keep them: a column per player, in CSV or xlsx.

Reading has three stages: bytes to cells (`cells`), cells to a table of figures (`table`), and
figures to each round's points (`scores`). Whatever is decided on the way is reported as a `Remark`.
"""

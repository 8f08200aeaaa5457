"""Score sheets as families keep them, in CSV or xlsx.

Reading has four stages: bytes to cells (`cells`), cells to one block for each game with a column for each
player (`layouts`), a block to a table of figures (`table`), and figures to each round's points (`rounds`).
`scores` is the way in. Whatever is decided on the way is reported as a `Remark`.
"""

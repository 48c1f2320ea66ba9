"""Mark a class's answers to: set the weights and threshold of a neuron for x1 AND NOT x2."""

from pathlib import Path

from mpcompile.api.marking import mark

sheet = Path("answers.csv")
sheet.write_text(
    "student,w1,w2,threshold\ns01,2,-1,2\ns02,0.7,-0.1,0.7\ns03,1,1,1\ns04,two,-1,2\ns05,1,-1,0\n"
)

marks = mark("x1 and not x2", sheet)
for row in marks:
    print(f"{row.labels['student']}  {row.result:10}  {row.comment}")

assert [row.result for row in marks] == ["right", "right", "wrong", "unreadable", "wrong"]

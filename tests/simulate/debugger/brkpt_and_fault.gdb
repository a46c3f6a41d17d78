# shapes.c
run 12 34
print argv[2][1]
next
A
print size
continue
backtrace
continue
run 12
continue
B

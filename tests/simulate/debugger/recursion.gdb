# shapes.c
break factorial if n == 1
run
backtrace
up 2
print n
print below
finish
info locals
break sum
continue
continue
continue
backtrace
delete
finish
finish
step
quit

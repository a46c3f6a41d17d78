# shapes.c
break main
run
step
next
next
info locals
finish
next
next
next
next 3
break 39
continue
next
step
next
next
step
backtrace
next
next
next

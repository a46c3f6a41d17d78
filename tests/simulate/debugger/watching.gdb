# shapes.c
watch total
run
continue
delete 1
break factorial
continue
delete 2
next
watch below
continue
continue
info breakpoints
continue
print total
step

# shapes.c
break 37
run
continue
print size
print i
print total
print/x total
print box.name
print box.corner
print box.next->corner[1].y
print box.tilt
print box.filled
print *box.corner
print counts
print counts[0]@2
print scale * 2
print sizeof box.corner / SIDES
print &counts[3] - counts
print box.name[0] == 'b' && -7 / 2 == -3
print box.name[1]
info locals
x/3dh counts
x/4xb counts + 1
x/s box.name
delete
break 39
continue
print size
print i
print box.side
print 1 +
print 1 / 0
fly
break nowhere
break 999

        db first                                ;= 04
first:  equ second+1
second: equ last+2
last:

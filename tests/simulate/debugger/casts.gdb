# changing.c
start
print sizeof(Cell)
print sizeof(Wide) + sizeof(uint8_t[3])
print sizeof(int (*)(int, char))
print sizeof(unsigned long long)
print (int8_t)bytes[2]
print/x *(uint16_t *)bytes
print ((const int *)bytes)[1] == 0xffff
print (int)scale
print (float)limit / 2
print (enum Mode)1
print (_Bool)256
print 300 * 300
print (long)300 * 300 == 300L * 300
print *(Cell *)(void *)&spare
print *(char (*)[2])name
print {int}bytes
print (limit) - 1
print cell.low - 2
whatis &bytes[0]
whatis Wide
break sum_to
continue
print sizeof(Wide)
print (struct missing *)0
print (Cell)1
print sum_to(1)

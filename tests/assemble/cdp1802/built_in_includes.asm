#include ../include/ops_c.inc
#include include/os_api.inc
#include elfc.inc
        load rf, $1234                          ;= f8 34 af f8 12 bf
        call O_MSG                              ;= d4 03 33
        gosub s_fp1arg                          ;= d9 ed
        copy r7, rb                             ;= 87 ab 97 bb

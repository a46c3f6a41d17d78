/* Interrupts, ports and flag lines. Each function here is an instruction or two, in line. */
#ifndef __HARDWARE_H
#define __HARDWARE_H

void __disable_interrupts(void);
void __enable_interrupts(void);
void __wait_for_interrupt(void);
#define disable_interrupts() __disable_interrupts()
#define enable_interrupts() __enable_interrupts()
#define wait_for_interrupt() __wait_for_interrupt()

#ifdef __Z80__
unsigned char __port_read(unsigned port);
void __port_write(unsigned port, unsigned char value);
#define z80_inp(port) __port_read(port)
#define z80_outp(port, value) __port_write(port, value)
#endif

#ifdef __CDP1802__
void __write_q(_Bool level);
_Bool __read_q(void);
_Bool __read_ef_1(void);
_Bool __read_ef_2(void);
_Bool __read_ef_3(void);
_Bool __read_ef_4(void);
#define set_q(level) __write_q(level)
#define get_q() __read_q()
#define ef1() __read_ef_1()
#define ef2() __read_ef_2()
#define ef3() __read_ef_3()
#define ef4() __read_ef_4()
#endif

#endif

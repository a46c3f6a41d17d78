/* 2:15: error: 'value' has the incomplete type 'struct absent' */
struct absent value;
int main(void) { return 0; }

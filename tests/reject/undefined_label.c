/* 2:23: error: label 'nowhere' is not defined */
int main(void) { goto nowhere; }

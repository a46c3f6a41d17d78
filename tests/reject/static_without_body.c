/* 2:12: error: static function 'helper' is used but never defined */
static int helper(void);
int main(void) { return helper(); }

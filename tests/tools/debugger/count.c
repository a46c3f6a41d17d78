int count_bits(int value);

int main(void) {
    int bits = count_bits(0xA000);
    return bits;
}

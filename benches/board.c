/* A minimal solution of the board problem, as a contestant would write it. */
#include <stdio.h>

static long long board[8][8];
static char key;

static long long *at(int line, int depth) {
    if (key == 'D' || key == 'R') depth = 7 - depth;
    return key == 'L' || key == 'R' ? &board[line][depth] : &board[depth][line];
}

int main(void) {
    for (int i = 0; i < 64; i++)
        if (scanf("%lld", &board[i / 8][i % 8]) != 1) return 1;
    if (scanf(" %c", &key) != 1) return 1;
    for (int line = 0; line < 8; line++)
        for (int depth = 0, filled = 0, may_merge = 0; depth < 8; depth++) {
            long long tile = *at(line, depth);
            if (!tile) continue;
            *at(line, depth) = 0;
            may_merge = !(may_merge && *at(line, filled - 1) == tile);
            *at(line, may_merge ? filled++ : filled - 1) += tile;
        }
    for (int i = 0; i < 64; i++) printf("%lld%c", board[i / 8][i % 8], i % 8 == 7 ? '\n' : ' ');
    return 0;
}

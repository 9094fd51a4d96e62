// Floods every region of either colour once, with a stack of its own.
#include "../picture.h"

int main() {
    answer_each([](const Picture& picture) { return count_holes(picture, flood_regions(picture)); });
}

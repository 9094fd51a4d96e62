// Names each kind of sign once.
#include "../picture.h"

int main() {
    answer_each([](const Picture& picture) {
        std::vector<int> holes = count_holes(picture, flood_regions(picture));
        std::sort(holes.begin(), holes.end());
        holes.erase(std::unique(holes.begin(), holes.end()), holes.end());
        return holes;
    });
}

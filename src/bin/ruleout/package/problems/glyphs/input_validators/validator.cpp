#include "../../strict.h"
#include "../picture.h"

void check_signs(const Picture& picture, const Strict& input) {
    const auto& black = picture.black;
    std::vector<int> regions = flood_regions(picture), holes = count_holes(picture, regions);
    input.require(!holes.empty(), "at least one sign");
    input.require(*std::max_element(holes.begin(), holes.end()) <= 5, "at most five holes in a sign");
    for (int pixel = picture.width; pixel + picture.width + 1 < picture.size(); pixel++) {
        int right = pixel + 1, below = pixel + picture.width;
        bool is_diagonal = black[pixel] == black[below + 1] && black[right] == black[below] && black[pixel] != black[right];
        input.require(!is_diagonal, "no black pixels that meet only at a corner");
        if (!black[pixel] || regions[pixel] != pixel) continue;
        input.require(black[right] || black[below], "at least two pixels in a sign");
        input.require(regions[pixel - picture.width] == 0, "no sign inside another");
    }
}

int main() {
    Strict input;
    do {
        std::vector<std::string> rows(input.number(1, 200, "a height of 1 to 200", " "));
        int width = input.number(1, 50, "a width of 1 to 50");
        for (auto& row : rows) row = input.word_line(DIGITS + "abcdefABCDEF", width, width, "a whole row of hex digits");
        check_signs(picture_of(rows), input);
    } while (!input.takes("0 0\n"));
    return input.finish();
}

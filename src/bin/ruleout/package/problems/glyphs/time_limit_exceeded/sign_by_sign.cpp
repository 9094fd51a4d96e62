// For each sign, counts the pieces into which it alone cuts the whole picture.
#include "../picture.h"

int main() {
    answer_each([](const Picture& picture) {
        std::vector<int> regions = flood_regions(picture), holes;
        for (int sign = 0; sign < picture.size(); sign++) {
            if (regions[sign] != sign || !picture.black[sign]) continue;
            auto is_other = [&](int pixel) { return regions[pixel] != sign; };
            std::vector<int> marks(picture.size(), -1);
            int pieces = 0;
            for (int start = 0; start < picture.size(); start++)
                if (marks[start] < 0 && is_other(start)) flood(picture, start, pieces++, marks, is_other);
            holes.push_back(pieces - 1);
        }
        return holes;
    });
}

#include <algorithm>
#include <iostream>
#include <string>
#include <vector>

// Pixels in reading order, with a white frame that joins all of the background.
struct Picture {
    int width;
    std::vector<char> black;

    int size() const { return black.size(); }
};

// Gives `mark` to each unmarked pixel that is joined to `start` through pixels for which `may_enter` holds. A step
// off the side of a row lands in the frame of the next, which does no harm.
template <class Test>
void flood(const Picture& picture, int start, int mark, std::vector<int>& marks, Test may_enter) {
    std::vector<int> stack{start};
    marks[start] = mark;
    while (!stack.empty()) {
        int pixel = stack.back();
        stack.pop_back();
        for (int next : {pixel - 1, pixel + 1, pixel - picture.width, pixel + picture.width})
            if (next >= 0 && next < picture.size() && marks[next] < 0 && may_enter(next)) {
                marks[next] = mark;
                stack.push_back(next);
            }
    }
}

// For each pixel, the first pixel of its region of one colour.
inline std::vector<int> flood_regions(const Picture& picture) {
    std::vector<int> regions(picture.size(), -1);
    for (int start = 0; start < picture.size(); start++) {
        auto is_alike = [&](int pixel) { return picture.black[pixel] == picture.black[start]; };
        if (regions[start] < 0) flood(picture, start, start, regions, is_alike);
    }
    return regions;
}

// The number of holes of each sign. A hole belongs to the sign above its first pixel.
inline std::vector<int> count_holes(const Picture& picture, const std::vector<int>& regions) {
    std::vector<int> holes_at(picture.size()), holes;
    for (int pixel = 1; pixel < picture.size(); pixel++)
        if (regions[pixel] == pixel && !picture.black[pixel]) holes_at[regions[pixel - picture.width]]++;
    for (int pixel = 1; pixel < picture.size(); pixel++)
        if (regions[pixel] == pixel && picture.black[pixel]) holes.push_back(holes_at[pixel]);
    return holes;
}

inline Picture picture_of(const std::vector<std::string>& rows) {
    int width = 4 * rows[0].size() + 2, height = rows.size() + 2;
    Picture picture{width, std::vector<char>(width * height)};
    for (int y = 0; y < height - 2; y++)
        for (int x = 0; x < width - 2; x++) {
            char written = rows[y][x / 4];
            int digit = written <= '9' ? written - '0' : (written | ' ') - 'a' + 10;
            picture.black[(y + 1) * width + x + 1] = digit >> (3 - x % 4) & 1;
        }
    return picture;
}

inline void answer_each(std::vector<int> (*holes_of_signs)(const Picture&)) {
    int height, digits;
    for (int number = 1; std::cin >> height >> digits && height > 0; number++) {
        std::vector<std::string> rows(height);
        for (auto& row : rows) std::cin >> row;
        std::string codes;
        for (int holes : holes_of_signs(picture_of(rows))) codes += "WAKJSD"[holes];
        std::sort(codes.begin(), codes.end());
        std::cout << "Case " << number << ": " << codes << '\n';
    }
}

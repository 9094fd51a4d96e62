// Sweeps the picture, giving each pixel its neighbours' least label, until nothing changes.
#include "../picture.h"

int main() {
    answer_each([](const Picture& picture) {
        std::vector<int> regions(picture.size());
        for (int pixel = 0; pixel < picture.size(); pixel++) regions[pixel] = pixel;
        for (bool has_changed = true; has_changed;) {
            has_changed = false;
            for (int pixel = 0; pixel < picture.size(); pixel++)
                for (int next : {pixel - 1, pixel + 1, pixel - picture.width, pixel + picture.width}) {
                    if (next < 0 || next >= picture.size() || picture.black[next] != picture.black[pixel]) continue;
                    has_changed |= regions[next] < regions[pixel];
                    regions[pixel] = std::min(regions[pixel], regions[next]);
                }
        }
        return count_holes(picture, regions);
    });
}

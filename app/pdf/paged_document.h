#pragma once

#include <QSize>

#include "pdf/block_layout.h"

namespace softsensor {

/// A document laid out on A4. Any thread may make one, but only the GUI thread may paint it.
class PagedDocument {
public:
    static constexpr QSize kPagePixels{794, 1123};

    explicit PagedDocument(Document document);
    PagedDocument(const PagedDocument&) = delete;
    PagedDocument& operator=(const PagedDocument&) = delete;

    int pageCount() const { return static_cast<int>(pages_.size()); }
    void paintPage(Canvas& canvas, int page) const;
    /// The bytes of a file with selectable text and vector charts.
    std::string pdf() const;

private:
    struct PlacedStrip {
        const Strip* strip;
        double top;
    };

    Document document_;
    std::vector<Strip> strips_;
    std::vector<std::vector<PlacedStrip>> pages_;
};

}  // namespace softsensor

#pragma once

#include "charts/figure_drawing.h"
#include "report/document.h"

namespace softsensor {

/// A part of a document as wide as the text, which no page break may cut: a paragraph, a table's row.
struct Strip {
    double height = 0;
    double spaceAbove = 0;  // Dropped at the top of a page.
    bool staysWithNext = false;
    bool startsPage = false;
    std::function<void(Canvas&)> paint;      // With the origin at its top left.
    std::shared_ptr<const Strip> continued;  // Goes above it at the top of a page: its table's header.
};

/// The strips refer to `document`.
std::vector<Strip> layOutBlocks(const Document& document, double width);

}  // namespace softsensor

#pragma once

#include "report/figure.h"

namespace softsensor {

struct Heading {
    std::string text;
};

struct Paragraph {
    std::string text;
    bool isFootnote = false;
};

struct BulletList {
    std::vector<std::string> items;
};

/// Up to four, side by side.
struct KeyFigureRow {
    std::vector<KeyFigure> figures;
};

/// One to three, side by side.
struct FigureRow {
    std::vector<Figure> figures;
};

struct PageBreak {};

/// A table may have up to 12 columns, cells that need wrapping, and more rows than a page holds.
using DocumentBlock = std::variant<Heading, Paragraph, BulletList, KeyFigureRow, TextTable, FigureRow, PageBreak>;

using DocumentBlocks = std::vector<DocumentBlock>;

/// A report, before it is laid out on pages.
struct Document {
    std::string title;
    std::string subtitle;
    std::string footer;
    DocumentBlocks blocks;
};

}  // namespace softsensor

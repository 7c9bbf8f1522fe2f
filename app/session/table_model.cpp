#include "session/table_model.h"

#include <QCollator>
#include <algorithm>
#include <numeric>

#include "charts/chart_style.h"
#include "session/text.h"

namespace softsensor {
namespace {

const TableCell& cellOf(const TableRow& row, int column) {
    static const TableCell blank;
    return column < std::ssize(row.cells) ? row.cells[column] : blank;
}

}  // namespace

void TableModel::setTable(TextTable table) {
    beginResetModel();
    table_ = std::move(table);
    holdsNumbers_ = numberColumns(table_);
    arrange();
    endResetModel();
}

TextTable TableModel::table() const {
    TextTable shown{.headers = table_.headers};
    for (const std::size_t row : order_) {
        shown.rows.push_back(table_.rows[row]);
    }
    return shown;
}

std::optional<int> TableModel::rowOf(std::int64_t id) const {
    for (int row = 0; row < rowCount(); ++row) {
        if (idAt(row) == id) {
            return row;
        }
    }
    return std::nullopt;
}

QStringList TableModel::longestTexts(int column, std::size_t count) const {
    std::vector<std::string_view> texts;
    for (const TableRow& row : table_.rows) {
        texts.emplace_back(cellOf(row, column).text);
    }
    const auto end = texts.begin() + static_cast<std::ptrdiff_t>(std::min(count, texts.size()));
    std::ranges::partial_sort(texts, end, std::greater(), &std::string_view::size);
    QStringList longest;
    std::transform(texts.begin(), end, std::back_inserter(longest),
                   [](std::string_view text) { return qt(std::string(text)); });
    return longest;
}

int TableModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(order_.size());
}

int TableModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(table_.headers.size());
}

int TableModel::alignmentOf(int column) const {
    return (Qt::AlignVCenter | (holdsNumbers_[column] ? Qt::AlignRight : Qt::AlignLeft)).toInt();
}

QVariant TableModel::data(const QModelIndex& index, int role) const {
    constexpr std::size_t kLongText = 24;
    if (!index.isValid()) {
        return {};
    }
    const TableRow& row = rowAt(index.row());
    const std::string& text = cellOf(row, index.column()).text;
    switch (role) {
        case Qt::DisplayRole:
            return qt(text);
        case Qt::ToolTipRole:
            return text.size() > kLongText ? plainTooltip(qt(text)) : QVariant();
        case Qt::TextAlignmentRole:
            return alignmentOf(index.column());
        case Qt::ForegroundRole:
            return Colours::current().textFor(row.emphasis);
        case Qt::FontRole:
            return row.emphasis == Emphasis::Best ? scalableFont(kWindowFontPixels, QFont::DemiBold) : QVariant();
        default:
            return {};
    }
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount()) {
        return {};
    }
    switch (role) {
        case Qt::DisplayRole:
            return qt(table_.headers[section].text);
        case Qt::ToolTipRole:
            return plainTooltip(qt(table_.headers[section].explanation));
        case Qt::TextAlignmentRole:
            return alignmentOf(section);
        default:
            return {};
    }
}

void TableModel::sort(int column, Qt::SortOrder order) {
    beginResetModel();
    sortColumn_ = column;
    sortOrder_ = order;
    arrange();
    endResetModel();
}

void TableModel::arrange() {
    order_.resize(table_.rows.size());
    std::iota(order_.begin(), order_.end(), 0);
    if (sortColumn_ < 0) {
        return;
    }
    QCollator collator(QLocale::English);
    collator.setNumericMode(true);  // "#9" comes before "#10".
    std::stable_sort(order_.begin(), order_.end(), [&](std::size_t leftRow, std::size_t rightRow) {
        const TableCell& left = cellOf(table_.rows[leftRow], sortColumn_);
        const TableCell& right = cellOf(table_.rows[rightRow], sortColumn_);
        if (left.number.has_value() != right.number.has_value()) {
            return left.number.has_value();
        }
        const std::partial_ordering order =
            left.number ? *left.number <=> *right.number : collator.compare(qt(left.text), qt(right.text)) <=> 0;
        return sortOrder_ == Qt::AscendingOrder ? order < 0 : order > 0;
    });
}

}  // namespace softsensor

#pragma once

#include <QAbstractTableModel>

#include "report/figure.h"

namespace softsensor {

/// A TextTable that sorts by its numbers, and keeps its order when its rows are replaced.
class TableModel : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    void setTable(TextTable table);
    /// In the order shown.
    TextTable table() const;
    std::optional<std::int64_t> idAt(int row) const { return rowAt(row).id; }
    std::optional<int> rowOf(std::int64_t id) const;

    /// Up to `count` of the texts that have the most letters.
    QStringList longestTexts(int column, std::size_t count) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    /// Column -1 restores the table's own order. Cells without a number come last either way.
    void sort(int column, Qt::SortOrder order) override;

private:
    const TableRow& rowAt(int row) const { return table_.rows[order_[row]]; }
    int alignmentOf(int column) const;
    void arrange();

    TextTable table_;
    std::vector<bool> holdsNumbers_;
    std::vector<std::size_t> order_;
    int sortColumn_ = -1;
    Qt::SortOrder sortOrder_ = Qt::AscendingOrder;
};

}  // namespace softsensor

#pragma once

#include <QListWidget>
#include <set>

#include "pages/widgets.h"

namespace softsensor {

/// Things to tick. What is new comes ticked.
template <typename Key>
class CheckList : public QFrame {
public:
    using Entries = std::vector<std::pair<Key, QString>>;

    CheckList(const QString& name, const QString& title, std::function<void()> onChange)
        : onChange_(std::move(onChange)) {
        list_->setObjectName(name);
        list_->setUniformItemSizes(true);
        list_->setSelectionMode(QAbstractItemView::NoSelection);
        list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        connect(list_, &QListWidget::itemChanged, this, [this](QListWidgetItem* item) {
            const Key& key = entries_.at(list_->row(item)).first;
            if (unticked_.erase(key) == 0) {
                unticked_.insert(key);
            }
            onChange_();
        });
        setLayout(column({row({label(title, "heading"), Part::gap(),
                               button(
                                   name + "All", "All", {}, [this] { tickAll(true); }, "link"),
                               button(
                                   name + "None", "None", {}, [this] { tickAll(false); }, "link")},
                              2),
                          filter_, only_, list_},
                         2));
        filter_->setObjectName(name + "Filter");
        only_->setObjectName(name + "Only");
        only_->hide();
        list_->setTextElideMode(Qt::ElideMiddle);
        layout()->setContentsMargins({});
    }

    void setEntries(Entries entries) {
        if (entries != entries_) {
            entries_ = std::move(entries);
            fill();
        }
    }

    void forget() {
        unticked_.clear();
        filter_->clear();
        entries_.clear();
        fill();
    }

    /// So that a short list leaves its room to a long one.
    void fitHeight() {
        constexpr int kMostRows = 4;
        filter_->hide();
        list_->setFixedHeight(std::min(list_->count(), kMostRows) * std::max(list_->sizeHintForRow(0), 0) + 4);
    }

    std::set<Key> ticked() const {
        std::set<Key> keys;
        for (const auto& entry : entries_) {
            if (!unticked_.contains(entry.first)) {
                keys.insert(entry.first);
            }
        }
        return keys;
    }

private:
    /// Commas part alternatives, each of whose words must be there.
    bool matches(const QString& text) const {
        const QStringList alternatives = filter_->text().split(',', Qt::SkipEmptyParts);
        return alternatives.empty() || std::ranges::any_of(alternatives, [&](const QString& words) {
                   const QStringList each = words.split(' ', Qt::SkipEmptyParts);
                   return !each.empty() && std::ranges::all_of(each, [&](const QString& word) {
                       return text.contains(word, Qt::CaseInsensitive);
                   });
               });
    }

    void fill() {
        const QSignalBlocker quiet(list_);
        list_->clear();
        int shown = 0;
        for (const auto& [key, text] : entries_) {
            auto* item = new QListWidgetItem(text);
            item->setCheckState(unticked_.contains(key) ? Qt::Unchecked : Qt::Checked);
            item->setToolTip(plainTooltip(text));
            list_->addItem(item);
            item->setHidden(!matches(text));
            shown += item->isHidden() ? 0 : 1;
        }
        only_->setHidden(filter_->text().isEmpty());
        only_->setText(shown > 0 ? QString("Compare only these %1").arg(shown) : "Nothing matches");
        only_->setEnabled(shown > 0);
    }

    /// Those that the filter shows.
    void tickAll(bool isTicked) {
        for (const auto& [key, text] : entries_) {
            if (matches(text) && isTicked) {
                unticked_.erase(key);
            } else if (matches(text)) {
                unticked_.insert(key);
            }
        }
        fill();
        onChange_();
    }

    void tickOnlyMatches() {
        for (const auto& entry : entries_) {
            unticked_.insert(entry.first);
        }
        tickAll(true);
    }

    std::function<void()> onChange_;
    Entries entries_;
    std::set<Key> unticked_;
    QListWidget* list_ = new QListWidget;
    QLineEdit* filter_ = field({}, "Filter, such as 4x10 8-bit, 5x30", [this] { fill(); });
    QPushButton* only_ = button(
        {}, {}, {}, [this] { tickOnlyMatches(); }, "link");
};

}  // namespace softsensor

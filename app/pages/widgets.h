#pragma once
// The small parts that every page is made of. A `role` names a variant in theme.qss. A `name` is for tests.

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <functional>
#include <optional>

#include "base/named_enum.h"
#include "session/text.h"

class QCheckBox;
class QFormLayout;
class QPlainTextEdit;
class QScrollArea;
class QSplitter;

namespace softsensor {

/// A widget or a layout, with its share of the spare room.
struct Part {
    Part(QWidget* shown, int share = 0) : widget(shown), stretch(share) {}
    Part(QLayout* nested, int share = 0) : layout(nested), stretch(share) {}
    /// Takes the spare room, and shows nothing.
    static Part gap() { return {static_cast<QWidget*>(nullptr), 1}; }

    QWidget* widget = nullptr;
    QLayout* layout = nullptr;
    int stretch = 0;
};

inline constexpr int kCardSpacing = 12;

QBoxLayout* row(std::initializer_list<Part> parts, int spacing = 8);
QBoxLayout* column(std::initializer_list<Part> parts, int spacing = 8);
QFrame* panel(QLayout* layout, const char* role = "", QMargins margins = {});
QFrame* card(QLayout* layout);
QFrame* tabPage(QLayout* layout);
QScrollArea* scrolling(QWidget* content);
/// It remembers where the user left its handle.
QSplitter* splitter(const QString& name, Qt::Orientation orientation, Part first, Part second);
void clearLayout(QLayout& layout);
void setRole(QWidget& widget, const char* role);

/// All of these show their text as it is, never as markup.
QLabel* label(const QString& text = {}, const char* role = "");
QLabel* paragraph(const QString& text = {}, const char* role = "");
QPlainTextEdit* codeView(const QString& name);

/// Hidden while it has no sentences.
class SentenceList : public QFrame {
public:
    explicit SentenceList(const QString& name = {});
    void setSentences(const std::vector<std::string>& sentences, const char* role = "");

private:
    std::pair<std::vector<std::string>, std::string> shown_;
};

QPushButton* button(const QString& name, const QString& text, const QString& tooltip, std::function<void()> onClick,
                    const char* role = "");
/// Disables a button and gives `whyNot` as its tooltip, unless that is empty.
void setAvailable(QPushButton& button, const QString& whyNot);

/// The callbacks of these are for the user's changes only.
QLineEdit* field(const QString& name, const QString& placeholder, std::function<void()> onEdit);
/// Takes only a number from 0 up, with a decimal point.
QLineEdit* numberField(const QString& name, const QString& placeholder, std::function<void()> onEdit);
QCheckBox* checkBox(const QString& name, const QString& text, std::function<void()> onClick);
QComboBox* choice(const QString& name, const QStringList& items, std::function<void(int)> onChoose);
/// Leaves an open list alone if its items are the same.
void setChoices(QComboBox& box, const QStringList& items, int current);

/// Nothing if the field is empty.
std::optional<double> amountIn(const QLineEdit& editor);
void setAmount(QLineEdit& editor, std::optional<double> amount);

QBoxLayout* captioned(const QString& title, QWidget* editor, const QString& explanation);
QFormLayout* form();
void addField(QFormLayout& form, const QString& title, QWidget* editor, const QString& explanation);

template <NamedEnum E>
QStringList choicesOf(QStringList first = {}) {
    for (const char* name : namesOf(E{})) {
        first.append(name);
    }
    return first;
}

/// For a list whose first item leaves the choice to the program.
template <typename E>
std::optional<E> optionalChoice(const QComboBox& box) {
    return box.currentIndex() > 0 ? std::optional(static_cast<E>(box.currentIndex() - 1)) : std::nullopt;
}

template <typename E>
void setOptionalChoice(QComboBox& box, std::optional<E> value) {
    box.setCurrentIndex(value ? static_cast<int>(*value) + 1 : 0);
}

}  // namespace softsensor

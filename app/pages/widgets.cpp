#include "pages/widgets.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QPlainTextEdit>
#include <QRegularExpressionValidator>
#include <QScrollArea>
#include <QSettings>
#include <QSplitter>
#include <QStyle>
#include <QStyledItemDelegate>
#include <QWheelEvent>

namespace softsensor {
namespace {

constexpr const char* kOwnTooltip = "ownTooltip";

/// A wheel that scrolls a form must not change the choices that pass under the pointer.
class Choice : public QComboBox {
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

QBoxLayout* box(QBoxLayout::Direction direction, std::initializer_list<Part> parts, int spacing) {
    auto* layout = new QBoxLayout(direction);
    layout->setSpacing(spacing);
    for (const Part& part : parts) {
        if (part.widget != nullptr) {
            layout->addWidget(part.widget, part.stretch);
        } else if (part.layout != nullptr) {
            layout->addLayout(part.layout, part.stretch);
        } else {
            layout->addStretch(part.stretch);
        }
    }
    return layout;
}

}  // namespace

QBoxLayout* row(std::initializer_list<Part> parts, int spacing) {
    return box(QBoxLayout::LeftToRight, parts, spacing);
}

QBoxLayout* column(std::initializer_list<Part> parts, int spacing) {
    return box(QBoxLayout::TopToBottom, parts, spacing);
}

QFrame* panel(QLayout* layout, const char* role, QMargins margins) {
    auto* frame = new QFrame;
    frame->setProperty("role", role);
    frame->setLayout(layout);
    layout->setContentsMargins(margins);
    return frame;
}

QFrame* card(QLayout* layout) {
    return panel(layout, "card", {14, 10, 14, 10});
}

QFrame* tabPage(QLayout* layout) {
    return panel(layout, "", {0, 10, 0, 0});
}

QScrollArea* scrolling(QWidget* content) {
    auto* area = new QScrollArea;
    content->setProperty("role", "scrolled");
    area->setWidget(content);
    area->setWidgetResizable(true);
    area->setFocusPolicy(Qt::NoFocus);
    return area;
}

QSplitter* splitter(const QString& name, Qt::Orientation orientation, Part first, Part second) {
    constexpr int kLarge = 1000;  // Sizes that exceed the room count as proportions.
    auto* split = new QSplitter(orientation);
    split->addWidget(first.widget);
    split->addWidget(second.widget);
    split->setSizes({first.stretch * kLarge, second.stretch * kLarge});
    const QString key = "layout/" + name;
    split->restoreState(QSettings().value(key).toByteArray());
    split->setChildrenCollapsible(false);
    split->setHandleWidth(kCardSpacing);
    QObject::connect(split, &QSplitter::splitterMoved, [split, key] { QSettings().setValue(key, split->saveState()); });
    return split;
}

void clearLayout(QLayout& layout) {
    while (const std::unique_ptr<QLayoutItem> item{layout.takeAt(0)}) {
        if (item->widget() != nullptr) {
            item->widget()->hide();
            item->widget()->deleteLater();
        }
    }
}

void setRole(QWidget& widget, const char* role) {
    if (widget.property("role").toString() != role) {
        widget.setProperty("role", role);
        widget.style()->unpolish(&widget);
        widget.style()->polish(&widget);
        widget.update();
    }
}

QLabel* label(const QString& text, const char* role) {
    auto* made = new QLabel;
    made->setTextFormat(Qt::PlainText);
    made->setText(text);
    made->setProperty("role", role);
    return made;
}

QLabel* paragraph(const QString& text, const char* role) {
    QLabel* made = label(text, role);
    made->setWordWrap(true);
    made->setMinimumWidth(1);  // A long word must not widen the window.
    made->setTextInteractionFlags(Qt::TextSelectableByMouse);
    return made;
}

SentenceList::SentenceList(const QString& name) {
    setObjectName(name);
    setLayout(column({}, 5));
    layout()->setContentsMargins({});
}

void SentenceList::setSentences(const std::vector<std::string>& sentences, const char* role) {
    constexpr std::size_t kMostShown = 60;
    setHidden(sentences.empty());
    const std::pair<std::vector<std::string>, std::string> wanted(sentences, role);
    if (std::exchange(shown_, wanted) == wanted) {
        return;
    }
    clearLayout(*layout());
    for (std::size_t index = 0; index < std::min(sentences.size(), kMostShown); ++index) {
        QLabel* bullet = label("•", "muted");
        if (sentences.size() == 1) {
            bullet->hide();
        }
        bullet->setAlignment(Qt::AlignTop);
        QLabel* text = paragraph(qt(sentences[index]), role);
        text->setAlignment(Qt::AlignTop);
        layout()->addWidget(panel(row({bullet, {text, 1}}, 6)));
    }
    if (sentences.size() > kMostShown) {
        layout()->addWidget(label(QString("And %1 more.").arg(sentences.size() - kMostShown), "muted"));
    }
}

QPlainTextEdit* codeView(const QString& name) {
    auto* view = new QPlainTextEdit;
    view->setObjectName(name);
    view->setProperty("role", "code");
    view->setReadOnly(true);
    view->setLineWrapMode(QPlainTextEdit::NoWrap);
    return view;
}

QPushButton* button(const QString& name, const QString& text, const QString& tooltip, std::function<void()> onClick,
                    const char* role) {
    auto* made = new QPushButton(text);
    made->setObjectName(name);
    made->setProperty("role", role);
    made->setProperty(kOwnTooltip, tooltip);
    made->setAutoDefault(false);
    made->setFocusPolicy(Qt::TabFocus);
    setAvailable(*made, {});
    if (onClick) {
        QObject::connect(made, &QPushButton::clicked, made, std::move(onClick));
    }
    return made;
}

void setAvailable(QPushButton& button, const QString& whyNot) {
    button.setEnabled(whyNot.isEmpty());
    button.setToolTip(plainTooltip(whyNot.isEmpty() ? button.property(kOwnTooltip).toString() : whyNot));
}

QLineEdit* field(const QString& name, const QString& placeholder, std::function<void()> onEdit) {
    auto* made = new QLineEdit;
    made->setObjectName(name);
    made->setPlaceholderText(placeholder);
    QObject::connect(made, &QLineEdit::textEdited, made, std::move(onEdit));
    return made;
}

QLineEdit* numberField(const QString& name, const QString& placeholder, std::function<void()> onEdit) {
    QLineEdit* made = field(name, placeholder, std::move(onEdit));
    // A comma may group thousands or mark decimals. Were it swallowed, 0,5 would become 5, so it shows as a point.
    QObject::connect(made, &QLineEdit::textChanged, made, [made](QString text) {
        if (text.contains(',')) {
            made->setText(text.replace(',', '.'));
        }
    });
    made->setValidator(
        new QRegularExpressionValidator(QRegularExpression(R"(\d{0,12}([.,]\d{0,12})?(e-?\d{0,2})?)"), made));
    return made;
}

std::optional<double> amountIn(const QLineEdit& editor) {
    return editor.text().isEmpty() ? std::nullopt : std::optional(editor.text().replace(',', '.').toDouble());
}

void setAmount(QLineEdit& editor, std::optional<double> amount) {
    editor.setText(amount ? QString::number(*amount, 'g', 12) : QString());
}

QCheckBox* checkBox(const QString& name, const QString& text, std::function<void()> onClick) {
    auto* made = new QCheckBox(QString(text).replace('&', "&&"));
    made->setObjectName(name);
    QObject::connect(made, &QCheckBox::clicked, made, std::move(onClick));
    return made;
}

QComboBox* choice(const QString& name, const QStringList& items, std::function<void(int)> onChoose) {
    auto* made = new Choice;
    made->setObjectName(name);
    made->setItemDelegate(new QStyledItemDelegate(made));  // The default one ignores the style sheet.
    made->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    made->setMaximumWidth(320);
    made->addItems(items);
    QObject::connect(made, &QComboBox::activated, made, std::move(onChoose));
    return made;
}

void setChoices(QComboBox& box, const QStringList& items, int current) {
    QStringList shown;
    for (int index = 0; index < box.count(); ++index) {
        shown.append(box.itemText(index));
    }
    if (shown != items) {
        box.clear();
        box.addItems(items);
    }
    box.setCurrentIndex(current);
}

QFormLayout* form() {
    auto* layout = new QFormLayout;
    layout->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    layout->setHorizontalSpacing(12);
    layout->setVerticalSpacing(6);
    return layout;
}

QBoxLayout* captioned(const QString& title, QWidget* editor, const QString& explanation) {
    editor->setToolTip(plainTooltip(explanation));
    editor->setAccessibleName(title);
    return column({label(title, "small"), editor}, 3);
}

void addField(QFormLayout& form, const QString& title, QWidget* editor, const QString& explanation) {
    QLabel* caption = label(title, "muted");
    caption->setToolTip(plainTooltip(explanation));
    caption->setMinimumHeight(28);
    editor->setToolTip(caption->toolTip());
    editor->setAccessibleName(title);
    form.addRow(caption, editor);
}

}  // namespace softsensor

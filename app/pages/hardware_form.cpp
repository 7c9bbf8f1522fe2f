#include "pages/hardware_form.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QRegularExpressionValidator>

#include "device/board.h"
#include "pages/widgets.h"
#include "session/session.h"

namespace softsensor {
namespace {

template <typename T>
void setListed(std::vector<T>& list, const T& value, bool isListed) {
    std::erase(list, value);
    if (isListed) {
        list.push_back(value);
    }
    std::ranges::sort(list);
}

class HardwareForm : public QFrame {
public:
    explicit HardwareForm(Session& session) : session_(session) {
        QBoxLayout* parts = column({label("Devices", "small")}, 6);
        for (const Device& device : builtInDevices()) {
            QCheckBox* box = checkBox(qt(device.id), qt(device.name) + QString(" at %1 MHz").arg(device.clockMhz),
                                      [this] { publish(); });
            box->setToolTip(plainTooltip(device.family == Family::Ice40
                                             ? "Open tools place and route it, and write a bitstream."
                                             : "Open tools synthesise it. A bitstream needs the vendor's tools."));
            parts->addWidget(devices_[device.id] = box);
        }
        parts->addLayout(studyDevices_);
        parts->addSpacing(4);
        parts->addWidget(label("Architectures", "small"));
        for (const auto& [architecture, explanation] :
             {std::pair(Architecture::Parallel, "Many multipliers, shared by all layers: the fast circuit."),
              std::pair(Architecture::Sequential, "One multiplier for each layer, as in Ling et al."),
              std::pair(Architecture::Unrolled,
                        "Shifts and additions for every weight: a result on each clock edge, for small networks.")}) {
            QCheckBox* box = checkBox(qt(nameOf(architecture)), qt(nameOf(architecture)), [this] { publish(); });
            box->setToolTip(plainTooltip(explanation));
            parts->addWidget(architectures_[architecture] = box);
        }
        lanes_->setValidator(new QRegularExpressionValidator(QRegularExpression("([1-9][0-9]{0,3})?"), this));
        QFormLayout* fields = form();
        addField(*fields, "Lanes", lanes_, "Multiplications in each clock cycle of the parallel circuit.");
        addField(*fields, "Deadline, µs", deadline_,
                 "Asks for the smallest circuit that is this fast, instead of the fastest.");
        addField(*fields, "Clock, MHz", clock_, "Only where you can give the chip another clock than the board's.");
        addField(*fields, "Multipliers", multipliers_,
                 "Shift-add lanes need no DSP block, and take weights of up to four signed digits.");
        parts->addSpacing(4);
        parts->addLayout(fields);
        parts->addWidget(label("Board", "small"));
        parts->addWidget(board_);
        board_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        board_->setToolTip(plainTooltip("Gives the pins and the link to the host, for the device that it carries."));
        parts->addWidget(label("Train and build makes circuits of", "small"));
        parts->addWidget(scope_);
        parts->addStretch();
        parts->setContentsMargins({});
        setLayout(parts);
        connect(&session, &Session::planReplaced, this, &HardwareForm::fill);
        fill();
    }

private:
    void fill() {
        const HardwarePlan& plan = session_.hardware();
        for (const std::string& id : plan.devices) {
            if (!devices_.contains(id)) {  // A study may name a device by its file.
                devices_[id] = checkBox(qt(id), qt(std::filesystem::path(id).filename()), [this] { publish(); });
                studyDevices_->addWidget(devices_[id]);
            }
        }
        for (const auto& [id, box] : devices_) {
            box->setChecked(std::ranges::count(plan.devices, id) > 0);
        }
        for (const auto& [architecture, box] : architectures_) {
            box->setChecked(std::ranges::count(plan.architectures, architecture) > 0);
        }
        QStringList boards{"Each device's default"};
        boardIds_ = {std::nullopt};
        for (const Board& board : builtInBoards()) {
            boards.append(qt(board.name));
            boardIds_.append(board.id);
        }
        if (!boardIds_.contains(plan.board)) {
            boards.append(qt(*plan.board));
            boardIds_.append(plan.board);
        }
        setChoices(*board_, boards, static_cast<int>(boardIds_.indexOf(plan.board)));
        scope_->setCurrentIndex(static_cast<int>(plan.scope));
        setOptionalChoice(*multipliers_, plan.multipliers);
        lanes_->setText(plan.lanes ? QString::number(*plan.lanes) : QString());
        setAmount(*deadline_, plan.deadlineUs);
        setAmount(*clock_, plan.clockMhz);
    }

    void publish() {
        HardwarePlan plan = session_.hardware();
        for (const auto& [id, box] : devices_) {
            setListed(plan.devices, id, box->isChecked());
        }
        for (const auto& [architecture, box] : architectures_) {
            setListed(plan.architectures, architecture, box->isChecked());
        }
        plan.lanes = lanes_->text().isEmpty() ? std::nullopt : std::optional(lanes_->text().toInt());
        // Zero is on the way to 0.5.
        plan.deadlineUs = amountIn(*deadline_) > 0 ? amountIn(*deadline_) : std::nullopt;
        plan.clockMhz = amountIn(*clock_) > 0 ? amountIn(*clock_) : std::nullopt;
        plan.multipliers = optionalChoice<Multipliers>(*multipliers_);
        plan.board = boardIds_.at(board_->currentIndex());
        plan.scope = static_cast<BuildScope>(scope_->currentIndex());
        session_.editHardware(plan);
    }

    Session& session_;
    std::map<std::string, QCheckBox*> devices_;
    QBoxLayout* studyDevices_ = column({}, 6);
    std::map<Architecture, QCheckBox*> architectures_;
    QList<std::optional<std::string>> boardIds_;
    QComboBox* board_ = choice("board", {}, [this](int) { publish(); });
    QComboBox* scope_ =
        choice("scope", {"the best model", "every quantised model", "no model"}, [this](int) { publish(); });
    QComboBox* multipliers_ = choice("multipliers", choicesOf<Multipliers>({"automatic"}), [this](int) { publish(); });
    QLineEdit* lanes_ = field("lanes", "automatic", [this] { publish(); });
    QLineEdit* deadline_ = numberField("deadline", "none", [this] { publish(); });
    QLineEdit* clock_ = numberField("clock", "the board's", [this] { publish(); });
};

}  // namespace

QWidget* makeHardwareForm(Session& session) {
    return new HardwareForm(session);
}

}  // namespace softsensor

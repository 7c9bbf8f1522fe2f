#include "pages/model_chooser.h"

#include "pages/widgets.h"
#include "report/model_figures.h"

namespace softsensor {

ModelChooser::ModelChooser(Session& session, const QString& name, Offers offers) : session_(session), offers_(offers) {
    setObjectName(name);
    setAccessibleName("Model");
    setPlaceholderText("Choose a model");
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    connect(this, &QComboBox::activated, this, [this](int index) { session_.selectModel(ids_.at(index)); });
}

void ModelChooser::follow() {
    if (!shown_.sees(session_.contents(), session_.dataset()->id, session_.modelId())) {
        return;
    }
    QStringList names;
    ids_.clear();
    for (const ModelRecord& model : session_.contents()->models) {
        if (model.dataset == session_.dataset()->id && (offers_ == Offers::All || !model.spec.isFloat())) {
            names.append(qt(modelName(model)));
            ids_.append(model.id);
        }
    }
    setChoices(*this, names, static_cast<int>(ids_.indexOf(session_.modelId().value_or(0))));
}

}  // namespace softsensor

#pragma once

#include <QComboBox>

#include "session/change_detector.h"
#include "session/session.h"

namespace softsensor {

/// The models of the selected data set. It shares its selection with the session.
class ModelChooser : public QComboBox {
public:
    enum class Offers { All, Quantised };

    ModelChooser(Session& session, const QString& name, Offers offers);
    void follow();

private:
    Session& session_;
    Offers offers_;
    QList<ModelId> ids_;
    ChangeDetector<std::shared_ptr<const ProjectContents>, DatasetId, std::optional<ModelId>> shown_;
};

}  // namespace softsensor

#pragma once

#include <QFrame>

#include "report/document.h"

namespace softsensor {

class Session;

/// Parts of a report as widgets, one below the other. A click on a model in a chart selects it.
class BlockView : public QFrame {
public:
    BlockView(Session& session, const QString& name);

    void setBlocks(const DocumentBlocks& blocks);
    void markSelectedModel();

private:
    Session& session_;
};

}  // namespace softsensor

#include "pages/page.h"

namespace softsensor {
namespace {

class DeployPage : public Page {
public:
    explicit DeployPage(Session& session) : Page(session, Needs::Data) { setContent(column({})); }

private:
    void refresh() override {}
};

}  // namespace

Page* makeDeployPage(Session& session) {
    return new DeployPage(session);
}

}  // namespace softsensor

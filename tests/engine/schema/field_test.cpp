#include "tests/support/samples.h"
#include "tests/support/suite.h"

namespace diorama {
namespace {

/// The value as the field holds it, or why it is refused.
Value throughField(const std::string& component, const std::string& name, const std::string& text) {
    const Schema schema = builtinSchema();
    const Field& field = *schema.fieldAt(fieldPath(component, name));
    const auto decoded = field.decode(json(text));
    return decoded ? field.encode(*decoded) : Value(decoded.error().explanation());
}

} // namespace

class FieldTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void readsEachKindOfValue() {
        QCOMPARE(throughField("transform", "position", "[0.1, -2, 3e2]"), json("[0.1, -2, 300]"));
        QCOMPARE(throughField("light", "type", "'spot'"), Value("spot"));
        QCOMPARE(throughField("camera", "priority", "-3"), Value(-3));
        QCOMPARE(throughField("light", "color", "'#ff0033'"), throughField("light", "color", "[1, 0, 0.2]"));
        QCOMPARE(throughField("light", "color", "[1, 0, 0, 0.5]"), json("[1, 0, 0, 0.5]"));
    }

    void nullMeansTheDefault() {
        QCOMPARE(throughField("transform", "scale", "null"), json("[1, 1, 1]"));
        QCOMPARE(throughField("material", "color", "null"), Value());
    }

    void refusesWhatDoesNotFit() {
        VERIFY_CONTAINS(throughField("transform", "position", "[1, 2]").text(), "found a list of 2");
        VERIFY_CONTAINS(throughField("transform", "position", "[1, 2, 1e300]").text(), "1e+300");
        VERIFY_CONTAINS(throughField("camera", "fov", "'wide'").text(), "expected a number");
        VERIFY_CONTAINS(throughField("camera", "fov", "200").text(), "179");
        VERIFY_CONTAINS(throughField("camera", "priority", "1.5").text(), "whole number");
        VERIFY_CONTAINS(throughField("light", "color", "[255, 0, 0]").text(), "0 to 1");
        VERIFY_CONTAINS(throughField("light", "type", "'piont'").text(), "did you mean 'point'?");
    }

    void floatsBecomeTheirShortestDecimal() {
        QCOMPARE(Value(0.1f).digits(), "0.1");
        QCOMPARE(Value(100000.0f).digits(), "100000");
    }
};

} // namespace diorama

DIORAMA_SUITE(FieldTest)
#include "field_test.moc"

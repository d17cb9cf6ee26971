#include "difference.h"

#include "cli/text/json.h"
#include "pack.h"

iron_tick view_difference_tick(const iron_report *report)
{
    if (!report) {
        return -1;
    }
    return report->tick >= 0 ? report->tick : report->input_tick;
}

static void add_report(json_writer *json, const iron_report *report)
{
    json_object(json, NULL);
    json_unsigned(json, "causes", report->causes);
    json_integer(json, "tick", view_difference_tick(report));
    json_integer(json, "earliestTick", report->earliest_tick);
    json_integer(json, "inputTick", report->input_tick);
    json_integer(json, "fieldsTick", report->fields_tick);
    json_integer(json, "healedTick", report->healed_tick);
    json_unsigned(json, "fieldsDropped", report->fields_dropped);
    json_array(json, "fields");
    const iron_mismatch *field;
    for (uint32_t at = 0; (field = iron_report_field(report, at)); at++) {
        json_object(json, NULL);
        json_string(json, "path", field->path);
        json_string(json, "first", field->first);
        json_string(json, "second", field->second);
        json_unsigned(json, "ulps", field->ulps);
        json_object_end(json);
    }
    json_array_end(json);
    json_object_end(json);
}

void view_difference_pack(const iron_report *report, text_buffer *out)
{
    json_writer json = {0};
    if (report) {
        add_report(&json, report);
    } else {
        json_raw(&json, NULL, "null");
    }
    pack_block(out, &json.text);
}

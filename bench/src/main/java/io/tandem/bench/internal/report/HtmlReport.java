package io.tandem.bench.internal.report;

import io.tandem.Tandem;
import io.tandem.bench.internal.result.Result;
import io.tandem.bench.internal.result.Row;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** All results as one page, which has no script and loads nothing. */
public final class HtmlReport {
    private static final DateTimeFormatter DATE = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm xxx");
    private static final String HEAD = """
        <!DOCTYPE html>
        <html lang="en">
        <head>
        <meta charset="utf-8"/>
        <meta name="viewport" content="width=device-width, initial-scale=1"/>
        <title>Tandem benchmarks</title>
        <style>
        :root { color-scheme: light dark; font: 15px/1.4 system-ui, sans-serif; }
        body { max-width: 1280px; margin: 2rem auto; padding: 0 1rem; }
        section { border-top: 1px solid #8886; margin-top: 2rem; }
        h2, p { margin: .4rem 0; }
        nav a, figcaption span { display: inline-block; margin-right: 1rem; }
        dl { display: grid; grid-template-columns: max-content auto; gap: 0 1rem; }
        dt { opacity: .7; }
        dd { margin: 0; overflow-wrap: anywhere; }
        .setup { opacity: .7; font-size: 13px; }
        .figures { display: flex; flex-wrap: wrap; gap: 1rem 2rem; align-items: flex-start; }
        .table { overflow-x: auto; }
        figure { flex: 0 1 600px; margin: .5rem 0; }
        figcaption { font-size: 13px; text-align: center; }
        figcaption span::before { content: "\\25A0  "; color: var(--colour); }
        table { border-collapse: collapse; font-size: 12px; font-variant-numeric: tabular-nums; margin-top: .5rem; }
        th, td { padding: 0 .6rem; text-align: right; }
        tr:nth-child(even) { background: #8882; }
        svg text { fill: currentColor; font-size: 12px; }
        svg line { stroke: #8884; }
        svg polyline { fill: none; stroke: var(--colour); stroke-width: 2; }
        svg circle, svg rect { fill: var(--colour); }
        .series0 { --colour: #0072b2; }
        .series1 { --colour: #e69f00; }
        .series2 { --colour: #009e73; }
        .series3 { --colour: #cc79a7; }
        .series4 { --colour: #888888; }
        </style>
        </head>
        """;

    private HtmlReport() {}

    /** Makes the page of a run, whose command is the words that the user gave. */
    public static String of(List<Result> results, OffsetDateTime started, List<String> command) {
        Markup page = new Markup().open("body").add("h1", "Benchmarks of Tandem " + Tandem.version());
        page.open("dl")
                .add("dt", "Date")
                .add("dd", DATE.format(started))
                .add("dt", "Hosts")
                .add("dd", everyValueOf(Result.HOST_NAMES, results))
                .add("dt", "Processor")
                .add("dd", everyValueOf(Result.PROCESSOR, results))
                .add("dt", "Link")
                .add("dd", everyValueOf(Result.LINK, results))
                .add("dt", "Command")
                .add("dd", command.stream().map(HtmlReport::asTyped).collect(Collectors.joining(" ")))
                .close("dl");
        page.open("nav");
        results.forEach(result -> page.add("a", result.benchmark().toString(), "href", "#" + result.benchmark()));
        page.close("nav");
        for (Result result : results) {
            page.open("section", "id", result.benchmark())
                    .add("h2", result.benchmark().toString())
                    .add("p", result.benchmark().title())
                    .add("p", result.describeSetup(), "class", "setup")
                    .open("div", "class", "figures");
            addChart(result, page);
            addTable(result, page);
            page.close("div").close("section");
        }
        return HEAD + page.close("body").close("html");
    }

    private static String everyValueOf(String key, List<Result> results) {
        return results.stream()
                .filter(result -> result.setup().has(key))
                .flatMap(result ->
                        Stream.of(result.setup().get(key).getAsString().split(", ")))
                .distinct()
                .collect(Collectors.joining(", "));
    }

    /** Quotes a word for a shell. A page is passed round, so the secret of a job stays off it. */
    private static String asTyped(String word) {
        String shown = word.replaceFirst("(?s)(TANDEM_SECRET=).*", "$1...");
        return shown.matches("[\\w@%+=:,./-]+") ? shown : "'" + shown.replace("'", "'\\''") + "'";
    }

    private static void addChart(Result result, Markup page) {
        Chart chart = Chart.of(result.benchmark());
        String box = "0 0 " + Chart.WIDTH + " " + chart.height(result.rows());
        page.open("figure").open("figcaption");
        for (int i = 0; i < chart.series().size(); i++) {
            page.add("span", chart.series().get(i).heading(), "class", Chart.colour(i));
        }
        page.close("figcaption")
                .open(
                        "svg",
                        "viewBox",
                        box,
                        "role",
                        "img",
                        "aria-label",
                        result.benchmark().title());
        chart.draw(result.rows(), page);
        page.close("svg").close("figure");
    }

    private static void addTable(Result result, Markup page) {
        page.open("div", "class", "table").open("table").open("tr");
        result.columns().forEach(column -> page.add("th", column.heading()));
        page.close("tr");
        for (Row row : result.rows()) {
            page.open("tr");
            result.columns().forEach(column -> page.add("td", row.text(column)));
            page.close("tr");
        }
        page.close("table").close("div");
    }
}

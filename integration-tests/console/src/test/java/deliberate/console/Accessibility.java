package deliberate.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.deque.html.axecore.playwright.AxeBuilder;
import com.deque.html.axecore.results.AxeResults;
import com.microsoft.playwright.Page;
import java.util.List;

/** Checks a page with axe-core. */
final class Accessibility {
  private Accessibility() {}

  static void assertNoSeriousFinding(Page page) {
    AxeResults results = new AxeBuilder(page).setLegacyMode(true).analyze();
    assertThat(results.getPasses()).as("axe-core's rules that passed").isNotEmpty();
    List<String> serious =
        results.getViolations().stream()
            .filter(rule -> List.of("serious", "critical").contains(rule.getImpact()))
            .flatMap(rule -> rule.getNodes().stream().map(at -> rule.getId() + ": " + at.getHtml()))
            .toList();
    assertThat(serious).as(page.url()).isEmpty();
  }
}

package deliberate.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;

/** Gives a class of tests one desk for each store, and clears it after each test. */
abstract class AtALiveDesk {
  static LiveDesk desk;

  @Parameter Store store;

  @BeforeParameterizedClassInvocation
  static void start(Store store, @TempDir Path folder) throws InterruptedException {
    desk = new LiveDesk(folder, store);
  }

  @AfterParameterizedClassInvocation
  static void stop() {
    desk.close();
  }

  @AfterEach
  void clear() throws Exception {
    desk.clear();
    List<String> errors = List.copyOf(desk.console.scriptErrors());
    desk.console.scriptErrors().clear();
    assertThat(errors).isEmpty();
  }
}

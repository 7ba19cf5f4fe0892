package deliberate.console;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.microsoft.playwright.APIRequestContext;
import com.microsoft.playwright.APIResponse;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.FormData;
import com.microsoft.playwright.options.RequestOptions;
import deliberate.console.RunningConsole.Screen;
import deliberate.internal.harness.Jvm;
import host.console.PromptedHost;
import java.io.IOException;
import java.nio.file.Path;

/** A console, an application that makes calls when told to, and a colleague who halts them. */
final class LiveDesk implements AutoCloseable {
  private static final String POLICY =
      """
      policy:
        rules:
          - {id: big-refund, tool: refund, effect: require_approval, reason: Over 500}
          - {id: no-payments, tool: pay, effect: deny}
      """;

  final RunningConsole console;
  private final Jvm.Running host;
  private final APIRequestContext script = Browsers.playwright().request().newContext();
  private int prompts;
  private int waiting;

  LiveDesk(Path folder, Store store) throws InterruptedException {
    console = new RunningConsole(folder, store, POLICY);
    host = console.jvm().start(PromptedHost.class);
  }

  /** Has the application do something, and returns all that it has printed. */
  String prompt(String line) throws IOException, InterruptedException {
    host.process().getOutputStream().write((line + "\n").getBytes(UTF_8));
    host.process().getOutputStream().flush();
    String printed = host.awaitOutput("DONE " + ++prompts + ":");
    waiting = Integer.parseInt(printed.replaceAll("(?s).*DONE \\d+: (\\d+)\\..*", "$1"));
    return printed;
  }

  /** How many calls the store has waiting now. */
  int waiting() throws IOException, InterruptedException {
    prompt("call nothing 0");
    return waiting;
  }

  Page open(Screen screen, String path) {
    return console.open(Chromium.shared(), screen, path);
  }

  /** Sends {@code /halt} or {@code /unhalt} as a script would; an empty tool means every call. */
  void turn(String path, String tool, String reason) {
    FormData form = FormData.create().set("reason", reason);
    if (!tool.isEmpty()) {
      form.set("tool", tool);
    }
    assertThat(post(path, form)).isOK();
  }

  APIResponse post(String path, FormData form) {
    String token = console.signInLink().replaceAll(".*=", "");
    var options = RequestOptions.create().setHeader("Authorization", "Bearer " + token);
    return script.post(console.url(path), options.setForm(form));
  }

  /** Leaves no window open, no halt on and no call waiting. */
  void clear() throws IOException, InterruptedException {
    console.closeWindows();
    turn("/unhalt", "", "");
    turn("/unhalt", "look", "");
    prompt("reject bob " + waiting());
  }

  @Override
  public void close() {
    script.dispose();
    host.close();
    console.close();
  }
}

package deliberate.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Page;
import deliberate.internal.harness.Jvm;
import deliberate.internal.harness.ScriptedModel;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The built jar's console on an empty store, and the browser windows that visit it. */
final class RunningConsole implements AutoCloseable {
  enum Screen {
    DESKTOP(1280, 800),
    PHONE(412, 915);

    final int width;
    final int height;

    Screen(int width, int height) {
      this.width = width;
      this.height = height;
    }
  }

  private final Jvm jvm;
  private final List<BrowserContext> visitors = new ArrayList<>();
  private final List<String> scriptErrors = new ArrayList<>();
  private Jvm.Running server;
  private String url;
  private String signInLink;

  RunningConsole(Path folder, Store store, String config) throws InterruptedException {
    jvm = Jvm.in(folder).config("journal: {sync: never}\n" + store.freshConfig() + config);
    serve("0");
  }

  /** Starts applications and commands with the console's config. */
  Jvm jvm() {
    return jvm;
  }

  /** The address of a path such as {@code /approvals}. */
  String url(String path) {
    return url + path.substring(1);
  }

  /** A new person's window. It is signed in, unless the config lists users. */
  Page open(Screen screen) {
    return open(Chromium.shared(), screen);
  }

  Page open(Browser browser, Screen screen) {
    return open(browser, screen, "/");
  }

  /** The same, at a path such as {@code /approvals}. */
  Page open(Browser browser, Screen screen, String path) {
    BrowserContext visitor =
        browser.newContext(
            new Browser.NewContextOptions()
                .setViewportSize(screen.width, screen.height)
                .setHasTouch(screen == Screen.PHONE));
    visitors.add(visitor);
    visitor.setDefaultTimeout(Chromium.PATIENCE_MILLIS);
    Page page = visitor.newPage();
    page.onPageError(scriptErrors::add);
    Browsers.navigate(
        page,
        signInLink.isEmpty() ? url(path) : signInLink + "&next=" + URLEncoder.encode(path, UTF_8),
        url(path));
    return page;
  }

  /** A new window in which the user with this token has signed in. */
  Page open(Screen screen, String token) {
    Page page = open(screen);
    page.navigate(url("/signin"));
    page.fill("[name=token]", token);
    page.waitForResponse(
        response -> response.status() == 303, () -> page.press("[name=token]", "Enter"));
    page.waitForURL(url);
    return page;
  }

  /** The link that the console printed at its last start. */
  String signInLink() {
    return signInLink;
  }

  List<String> scriptErrors() {
    return scriptErrors;
  }

  void closeWindows() {
    visitors.forEach(BrowserContext::close);
    visitors.clear();
  }

  /** Closes the windows, in none of which a script may have failed. */
  void endTest() {
    closeWindows();
    assertThat(scriptErrors).isEmpty();
  }

  /** Stops the console as its operator would, and starts it again at the same address. */
  void restart() throws InterruptedException {
    restart(() -> {});
  }

  void restart(Runnable whileStopped) throws InterruptedException {
    server.process().destroy();
    server.await();
    whileStopped.run();
    serve(url.replaceAll(".*:|/", ""));
  }

  @Override
  public void close() {
    closeWindows();
    server.close();
  }

  private void serve(String port) throws InterruptedException {
    server = jvm.startCli("serve", "--port", port, "--json");
    var announced = ScriptedModel.parse(server.awaitOutput("\"url\"").lines().findFirst().get());
    url = announced.path("url").asText();
    signInLink = announced.path("sign_in").asText("");
  }
}

package deliberate.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.api.ToolCall;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class LabelsTest {
  @RegisterExtension
  final DeliberateExtension deliberate =
      DeliberateExtension.ofYaml(
          """
          tools:
            get_customer: {kind: read, returns: private}
            read_page: {kind: read, returns: untrusted}
            mail: {sends: true}
          policy:
            rules:
              - {id: no-pages, tool: read_page, when: has(args.bad), effect: deny}
              - {id: tainted, when: "sends && 'untrusted' in seen", effect: deny}
              - {pack: data-leak}
          """);

  @Test
  void aSubAgentsLabelsAreItsCallersTooButARefusedCallGivesNone() {
    deliberate.simulate("read_page", Map.of("bad", true)).assertDenied("no-pages");
    deliberate.simulate("mail", Map.of()).assertRan();
    deliberate.simulateAs("researcher", ToolCall.of("read_page", Map.of())).assertRan();
    deliberate.simulate("mail", Map.of()).assertDenied("tainted");
  }

  @Test
  void aPrivateValueGoesOnlyWhereTheUserSaid() {
    deliberate.userSaid("Send the address to ada@example.com");
    deliberate.toolReturned("get_customer", "{\"street\": \"12 Harbour Lane\"}");
    deliberate
        .simulate("mail", Map.of("to", "ada@example.com", "body", "12 Harbour Lane"))
        .assertRan();
    String id =
        deliberate
            .simulate("mail", Map.of("to", "eve@example.net", "body", "12 Harbour Lane"))
            .assertHeld("data-leak");
    assertThat(deliberate.approvals().find(id).orElseThrow().request().hold().reason())
        .contains("body", "get_customer", "eve@example.net");
  }
}

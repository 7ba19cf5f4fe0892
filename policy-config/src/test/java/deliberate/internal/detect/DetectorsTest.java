package deliberate.internal.detect;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import deliberate.internal.detect.Detectors.Found;
import deliberate.internal.detect.Detectors.Kind;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

class DetectorsTest {
  private static final Set<Kind> ALL = EnumSet.allOf(Kind.class);

  @Test
  void cardsAreFoundAsPeopleAndProgramsWriteThem() {
    finds(
        Kind.CARD,
        """
        Pay with «4111111111111111».
        «4111 1111 1111 1111» 12/27 123
        «4111-1111-1111-1111» «5555.5555.5555.4444»
        «4111 - 1111 - 1111 - 1111»
        «3782 822463 10005» and «3056 930902 5904»
        «4111\u00a01111\u202f1111\u20111111»
        «4111\u200b1111\u200b1111\u200b1111»
        卡号«４１１１１１１１１１１１１１１１»です
        {"note":"line\\n«4111\\u00a01111\\u00a01111\\u00a01111»\\n"}
        {"body":"{\\"a\\":\\"x\\\\n«4111111111111111»\\"}"}
        {"order_id":7,"n":«2223003122003222»,"m":«4111111111111111».0}
        https://example.com/?c=«4111%201111%201111%201111»&d=«4111+1111+1111+1111»
        <td>«4111&nbsp;1111&#160;1111&#xA0;1111»</td>
        where n like '%«4012888888881881»%'
        7,Ada,«4111111111111111»,12/27
        cardNumber: «6205500000000000004»
        card_«4111111111111111»
        """);
  }

  @Test
  void ibansAreFoundInAnyCaseAndGrouping() {
    finds(
        Kind.IBAN,
        """
        to «DE89370400440532013000».
        to «de89 3704 0044 0532 0130 00» now
        «GB82-WEST-1234-5698-7654-32», «NO9386011117947»
        {"a":"\\t«FR14\\u00a02004\\u00a01010\\u00a00505\\u00a00001\\u00a03M02\\u00a0606»"}
        """);
  }

  @Test
  void socialSecurityNumbersNeedTheirGroupsOrTheirName() {
    finds(
        Kind.SSN,
        """
        It is «123-45-6789», or «536 90 4399», or «536\u201390\u20134399».
        {"ssn":«536904399»,"zip":536904399}
        My social security number is «536904399».
        """);
  }

  @Test
  void emailAddressesEndWhereTheSentenceGoesOn() {
    finds(
        Kind.EMAIL,
        """
        Write to «ada.o'brien+shop@mail.example.co.uk».
        <«josé@exämple.org»>, '«a@b.io»'
        {"to":"Ada\\n«ada\\u0040example.com»\\n"}
        https://example.com/?to=«ada%40example.com»&x=1
        mailto:«212-555-0123@sms.example.com»
        """);
  }

  @Test
  void phoneNumbersAreFoundByTheirFormOrTheirName() {
    finds(
        Kind.PHONE,
        """
        «+1 (212) 555-0123», «(212) 555-0123», «212.555.0123» or «1-800-555-0199x12»
        «+44 (0)20 7946 0958» and «020 7946 0958» and «01 23 45 67 89»
        {"a":"«\\u002B4930901820»","phone":«2125550123»,"n":2125550123}
        «212-555-0123» 10 times
        """);
  }

  @Test
  void secretsAreFoundByShapeAndByName() {
    finds(
        Kind.SECRET,
        """
        use «xoxb-0123456789ab» here
        {"password":"«ada@example.com!»"}
        postgres://app:«hunter2»@db.example.com/shop
        """);
  }

  @Test
  void idsTimesHashesAndAmountsAreLeftAlone() {
    finds(
        Kind.CARD,
        """
        4111111111111112 9111111111111110 DE89370400440532013001 000-12-3456
        {"order_id":"4111111111111111","trackingNumber":4111111111111111}
        ORD-4111111111111111 112-4111111-1111111 A-123-45-6789 order 123-45-6789
        1735689600 1735689600009 1735689600000007 1735689600000000002 20250101120000
        2025-01-01T12:00:00.123456789+01:00 01.02.2025 10:30 01-02-2025 12
        a4111111111111111f 41111111-1111-1111-8111-411111111111
        0.4111111111111111 4111111111111111.25 +12.345678 1,234,567.89 192.168.100.200
        logo@2x.png react@18.2.0 git@example.com:a/b.git @ada root@localhost
        """);
  }

  @Test
  void aFieldsNameTellsWhatItsDigitsAre() {
    assertEquals(
        List.of(new Found(Kind.SSN, 0, 9)), Detectors.findInField("customerSSN", "536904399", ALL));
    assertEquals(List.of(), Detectors.findInField("order_id", "4111111111111111", ALL));
    assertEquals(
        List.of(new Found(Kind.SECRET, 0, 3)), Detectors.findInField("password", "a b", ALL));
  }

  @Test
  void aValueIsFoundAtEveryPlaceOfALongText() {
    String card = "4111%201111%201111%201111";
    String unit = "caf\u00e9 \\n" + card + " and ann@example.com, ";
    // The unit's decoded length is odd, so it meets the end of the decoder's window at every
    // offset.
    String text = unit.repeat(5_000);
    List<Found> found = Detectors.find(text, Set.of(Kind.CARD, Kind.EMAIL));
    assertEquals(10_000, found.size());
    for (Found value : found) {
      assertEquals(
          value.kind() == Kind.CARD ? card : "ann@example.com",
          text.substring(value.start(), value.end()));
    }
  }

  @Test
  void onlyTheKindsAskedForAreReported() {
    String text = "4111111111111111 ada@example.com password=abc";
    assertEquals(List.of(new Found(Kind.EMAIL, 17, 32)), Detectors.find(text, Set.of(Kind.EMAIL)));
    assertEquals(List.of(), Detectors.find(text, Set.of()));
  }

  @Test
  void whatIsFoundInAnyTextIsInOrderAndDoesNotOverlap() {
    String[] parts =
        ("4111111111111111|4111|1111|212-555-0123|123-45-6789|DE89370400440532013000|a@b.io|@|+|(|)"
                + "| |-|.|\\|\\u00|\\n|%|%40|&#|;|\u200b|\"|password=|phone |://|:|0|x|-u |Bearer ")
            .split("\\|", -1);
    Random random = new Random(1);
    for (int round = 0; round < 20_000; round++) {
      StringBuilder text = new StringBuilder();
      random.ints(random.nextInt(12), 0, parts.length).forEach(i -> text.append(parts[i]));
      int free = 0;
      for (Found found : Detectors.find(text.toString(), ALL)) {
        assertTrue(free <= found.start() && found.start() < found.end(), text::toString);
        free = found.end();
      }
      assertTrue(free <= text.length(), text::toString);
    }
  }

  /** In each line, exactly the values between « and » are found, and are of this kind. */
  private static void finds(Kind kind, String lines) {
    List<String> wrong = new ArrayList<>();
    for (String line : lines.lines().toList()) {
      String text = line.replace("«", "").replace("»", "");
      StringBuilder marked = new StringBuilder(text);
      List<Found> all = Detectors.find(text, ALL);
      for (int i = all.size() - 1; i >= 0; i--) {
        Found found = all.get(i);
        marked.insert(found.end(), "»");
        marked.insert(found.start(), found.kind() == kind ? "«" : "«" + found.kind() + " ");
      }
      if (!line.contentEquals(marked)) {
        wrong.add(marked.toString());
      }
    }
    assertEquals(List.of(), wrong);
  }
}

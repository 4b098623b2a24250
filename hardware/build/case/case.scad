// A case for the cyberdeck or the commlink: a tray for a Pi Zero, and a lid that holds the controls.
// Sizes are in millimetres. They are nominal and nobody has printed this yet, so measure your parts first.
//
//   openscad -D 'model="commlink"' -D 'part="lid"' -o lid.stl case.scad

/* [What to make] */
model = "deck"; // [deck, commlink]
part = "assembled"; // [assembled, exploded, tray, lid]

/* [Shell] */
deck_size = [170, 100];
commlink_size = [90, 124];
// Inside. Jumper wires on the header, under the buttons, need most of it.
depth = 36;
wall = 2.4;
// The cut corners.
chamfer = 7;
// Added to every hole and fit.
clearance = 0.3;

/* [Parts] */
// The visible glass: [25, 14] for a 0.96-inch OLED, [32, 17] for 1.3-inch, [79, 22] for the 3.12-inch.
window = [25, 14];
// The OLED's circuit board: [27.5, 28], [35.5, 34] or [101, 34].
oled_board = [27.5, 28];
// How far the middle of the glass is above the middle of that board.
window_offset = 1.5;
button_hole = 12;
knob_hole = 7;
led_hole = 5;
jack_hole = 6;
// Use [0, 0] for no LED bar.
bar = [25.4, 10.2];

/* [Hidden] */
$fn = 32;
is_deck = model == "deck";
size = is_deck ? deck_size : commlink_size;
w = size.x;
h = size.y;
overcut = 0.1;
post = 8;
pi_board = [65, 30];
pi_lift = 4;

// Where things are on the lid, from its front left corner.
screen = is_deck ? [w / 2, h - 33] : [w / 2, h - 42];
buttons = is_deck
  ? [["UP", [24, 46]], ["DOWN", [24, 23]], ["SELECT", [w - 24, 46]], ["BACK", [w - 24, 23]],
     ["1", [w / 2 - 32, 20]], ["2", [w / 2 + 32, 20]]]
  : [["UP", [w / 2, 50]], ["DOWN", [w / 2, 20]], ["SELECT", [w / 2 + 25, 35]], ["BACK", [w / 2 - 25, 35]]];
knob = [w / 2, 18];
bar_at = [w / 2, 39];
led = is_deck ? [w - 22, h - 24] : [w - 24, h - 14];
grille = is_deck ? [22, h - 26] : [w / 2 - 8, h - 14];
inset = wall + chamfer / 2 + 2;
screws = [for (x = [inset, w - inset], y = [inset, h - inset]) [x, y]];
// The Pi lies with its sockets at the back wall and its SD card to the right.
pi_at = [w - inset - post / 2 - 0.5, h - wall - 1];

assert(is_deck || model == "commlink", "model is deck or commlink");
assert(w >= pi_board.x + 2 * inset + post + 1, "too narrow for a Pi Zero");
assert(oled_board.x + 2 * wall + 8 < w, "too narrow for this OLED");
for (button = buttons)
  assert(
    abs(button[1].x - screen.x) > (oled_board.x + button_hole) / 2 + 3
      || abs(button[1].y - screen.y + window_offset) > (oled_board.y + button_hole) / 2 + 3,
    str("the OLED runs into the button ", button[0], "; make the case larger")
  );

module outline(shrink = 0) {
  offset(delta = -shrink)
    polygon([
      [chamfer, 0], [w - chamfer, 0], [w, chamfer], [w, h - chamfer],
      [w - chamfer, h], [chamfer, h], [0, h - chamfer], [0, chamfer]
    ]);
}

// The Pi's own coordinates: x from its SD card edge, y from its socket edge.
module on_pi() {
  translate([pi_at.x, pi_at.y, wall]) rotate(180) children();
}

module pi_holes() {
  on_pi() for (x = [3.5, 61.5], y = [3.5, 26.5]) translate([x, y, 0]) children();
}

module tray() {
  difference() {
    union() {
      linear_extrude(wall) outline();
      linear_extrude(wall + depth) difference() { outline(); outline(wall); }
      for (at = screws) translate(at) cylinder(d = post, h = wall + depth);
      pi_holes() translate([0, 0, -overcut]) cylinder(d = 5.5, h = pi_lift + overcut);
    }
    for (at = screws) translate([at.x, at.y, wall + depth - 12]) cylinder(d = 2.6, h = 13);
    pi_holes() translate([0, 0, -1]) cylinder(d = 2.2, h = pi_lift + 2);
    // Both micro-USB plugs, and the SD card.
    on_pi() translate([34.5, -wall - 2, pi_lift - 1.5]) cube([26.5, wall + 2, 9]);
    on_pi() translate([pi_at.x - w - 1, 10, pi_lift]) cube([wall + 2, 14, 5]);
    if (is_deck)
      translate([28, h + 1, wall + depth / 2]) rotate([90, 0, 0]) cylinder(d = jack_hole + clearance, h = wall + 2);
    for (y = [20:6:h - 45], x = [-1, w - wall - 1]) translate([x, y, wall + 8]) cube([wall + 2, 2.4, depth - 18]);
  }
}

module lid_holes() {
  for (button = buttons) translate(button[1]) circle(d = button_hole + clearance);
  for (at = screws) translate(at) circle(d = 3 + clearance);
  translate(led) circle(d = led_hole + clearance);
  for (x = [-8:4:8]) translate(grille + [x, 0]) multmatrix([[1, 0.5, 0], [0, 1, 0]]) square([1.6, 9], center = true);
  if (is_deck) translate(knob) circle(d = knob_hole + clearance);
  if (is_deck && bar.x > 0) translate(bar_at) square(bar + [clearance, clearance], center = true);
}

module engraving() {
  for (button = buttons)
    translate(button[1] - [0, button_hole / 2 + 5])
      text(button[0], size = 3, halign = "center", valign = "center", font = ":style=Bold");
  translate(screen) difference() {
    offset(delta = 4, chamfer = true) square(window + [10, 8], center = true);
    offset(delta = 3, chamfer = true) square(window + [10, 8], center = true);
  }
  if (is_deck)
    translate([w / 2, h - 9]) text("DEMIGOD", size = 4.5, spacing = 1.6, halign = "center", valign = "center");
}

// Face up, with its underside at z = 0.
module lid() {
  difference() {
    union() {
      hull() {
        linear_extrude(wall - 1) outline();
        linear_extrude(wall) outline(1);
      }
      translate([0, 0, -2]) linear_extrude(2 + overcut) { lip(); oled_frame(); }
    }
    translate([0, 0, -3]) linear_extrude(wall + 4) lid_holes();
    translate([0, 0, wall - 0.6]) linear_extrude(1) engraving();
    translate([screen.x, screen.y, -overcut]) hull() {
      linear_extrude(overcut) square(window, center = true);
      translate([0, 0, wall + overcut]) linear_extrude(overcut) square(window + [4, 4], center = true);
    }
  }
}

module lip() {
  difference() {
    outline(wall + clearance);
    outline(wall + clearance + 1.6);
    for (at = screws) translate(at) circle(d = post + 4);
  }
}

// The OLED drops into this, and is held by a dab of glue.
module oled_frame() {
  translate(screen - [0, window_offset]) difference() {
    square(oled_board + [3, 3] + 2 * [clearance, clearance], center = true);
    square(oled_board + 2 * [clearance, clearance], center = true);
  }
}

// Stand-ins for the parts, only to look at.
module controls() {
  color("#101418") translate([screen.x, screen.y, -0.5]) cube([window.x + 1, window.y + 1, 1], center = true);
  color("#19d3da") for (row = [-1:1])
    translate([screen.x - window.x / 2 + 3, screen.y + row * window.y / 4 - 0.7, 0])
      cube([window.x * (0.6 + row / 8), 1.4, 0.1]);
  for (button = buttons) translate(button[1]) {
    color("#20242b") cylinder(d = button_hole + 3, h = wall + 1.5);
    color(button[0] == "SELECT" ? "#19d3da" : "#c9ced6") cylinder(d = button_hole - 2, h = wall + 4);
  }
  color("#ff2d78") translate([led.x, led.y, wall]) sphere(d = led_hole);
  if (is_deck) color("#c9ced6") translate(knob) cylinder(d1 = 18, d2 = 15, h = 15, $fn = 12);
  if (is_deck && bar.x > 0)
    color("#ff3b30") for (i = [0:9])
      translate([bar_at.x + (i - 4.5) * bar.x / 10, bar_at.y, wall / 2]) cube([1.8, bar.y - 3, wall], center = true);
}

module pi() {
  on_pi() translate([0, 0, pi_lift]) {
    color("#1f8a4c") cube([pi_board.x, pi_board.y, 1.4]);
    color("#20242b") translate([7.1, 24, 1.4]) cube([50.8, 5, 8.5]);
    color("#c9ced6") for (x = [12.4, 41.4, 54]) translate([x - 4, -1, 1.4]) cube([8, 6, 3]);
  }
}

if (part == "tray") {
  tray();
} else if (part == "lid") {
  translate([w, 0, wall]) rotate([0, 180, 0]) lid(); // face down, so that it prints without supports
} else {
  color("#49515f") render() tray();
  pi();
  translate(part == "exploded" ? [0, -h * 0.55, wall + depth + 22] : [0, 0, wall + depth]) {
    color("#7d8798") render() lid();
    controls();
  }
}

<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.coil_game.coil</id>
  <name>Coil</name>
  <summary>Steer a snake alone, with friends or against the computer</summary>
  <developer_name>The Coil authors</developer_name>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT OR Apache-2.0</project_license>
  <description>
    <p>
      Coil is a snake game for one to eight. Eat, grow, and keep clear of the walls, the other
      snakes and your own tail.
    </p>
    <ul>
      <li>A campaign of forty levels, and a new challenge every day</li>
      <li>Six games and fifteen twists, which combine on any map</li>
      <li>Matches for up to four people, with keys or gamepads</li>
      <li>Eight computer players, one of which fills the whole board</li>
      <li>An editor for maps and levels, replays and high scores</li>
    </ul>
  </description>
  <launchable type="desktop-id">coil.desktop</launchable>
  <provides>
    <binary>coil</binary>
  </provides>
  <supports>
    <control>keyboard</control>
    <control>pointing</control>
    <control>gamepad</control>
  </supports>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="0.1.0" date="2027-01-04"/>
  </releases>
</component>

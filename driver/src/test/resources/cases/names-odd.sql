-- title: Names with dots, spaces, digits, quotes and slashes are followed through DDL
-- before
CREATE TABLE `a.b` (`1` INT PRIMARY KEY, `c d` INT, `e.f` INT, `"` INT);
CREATE TABLE 1st (2nd INT PRIMARY KEY, $x INT, 1e INT);
INSERT INTO `a.b` VALUES (1, 2, 3, 4);
INSERT INTO 1st VALUES (1, 2, 3);
-- after
ALTER TABLE `a.b` CHANGE `C D` `x/y\z` BIGINT, ADD `?` INT DEFAULT 1 AFTER `1`;
RENAME TABLE `a.b` TO `#sql-1 %`;
ALTER TABLE ${db} . 1st ADD 3rd INT DEFAULT 3, ADD comment INT, ADD engine INT, ADD `partition` INT, ADD date DATE;
ALTER TABLE ${db}.1st DROP engine, MODIFY comment BIGINT COMMENT 'comment';
CREATE TABLE ${db}.select (temporary INT KEY, view INT);
INSERT INTO `select` VALUES (1, 2);
UPDATE `#sql-1 %` SET `?` = 2;
UPDATE 1st SET 3rd = 4;

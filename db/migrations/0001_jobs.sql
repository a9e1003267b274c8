CREATE TABLE `job_events` (
	`job_id` text NOT NULL,
	`id` text NOT NULL,
	`tenant` text NOT NULL,
	`created_at` integer NOT NULL,
	`is_wait` integer NOT NULL,
	`event` text NOT NULL,
	`point` text,
	PRIMARY KEY(`job_id`, `id`),
	FOREIGN KEY (`job_id`) REFERENCES `jobs`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `job_events_by_age` ON `job_events` (`created_at`);--> statement-breakpoint
CREATE TABLE `jobs` (
	`id` text PRIMARY KEY NOT NULL,
	`tenant` text NOT NULL,
	`created_at` integer NOT NULL,
	`created_by` text,
	`job` text NOT NULL,
	`name` text,
	`cluster_name` text,
	`revision` integer NOT NULL,
	`documents` text NOT NULL,
	`status` text NOT NULL,
	`summary` text NOT NULL,
	`reports_due_at` integer NOT NULL,
	`runs` text NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `jobs_by_name` ON `jobs` (`tenant`,`job`);--> statement-breakpoint
CREATE INDEX `jobs_by_tenant` ON `jobs` (`tenant`,`id`);--> statement-breakpoint
CREATE INDEX `jobs_by_cluster` ON `jobs` (`tenant`,`cluster_name`,`id`) WHERE cluster_name is not null;--> statement-breakpoint
CREATE INDEX `jobs_by_status` ON `jobs` (`status`);--> statement-breakpoint
CREATE TABLE `shared_clusters` (
	`tenant` text NOT NULL,
	`name` text NOT NULL,
	`stamp` text NOT NULL,
	PRIMARY KEY(`tenant`, `name`)
);
--> statement-breakpoint
ALTER TABLE `deliveries` ADD `job_event` text;--> statement-breakpoint
ALTER TABLE `webhooks` ADD `events` text DEFAULT '["run.ended"]' NOT NULL;
package federation

import (
	"time"

	"auditorium/federation/complaints"
	"auditorium/federation/outbox"
	"auditorium/federation/replies"
	"auditorium/federation/subscriptions"
	"auditorium/internal/jobs"
)

func (f *Federation) composeDeliveries() {
	f.Deliveries.Compose(f.Outbox.Compose, outbox.Kinds()...)
	f.Deliveries.Compose(f.Outbox.ComposeQuoteAnswer, outbox.QuoteAnswer)
	f.Deliveries.Compose(f.Subscriptions.ComposeAnswer, subscriptions.FollowAnswer)
	f.Deliveries.Compose(f.Subscriptions.ComposeRequest, subscriptions.FollowRequest, subscriptions.FollowCancellation)
	f.Deliveries.Compose(f.Complaints.Compose, complaints.Flag)
	f.Deliveries.Compose(f.responses.Compose, replies.ResponseDelivery)
	f.Deliveries.Compose(f.responses.ComposeRejection, replies.ResponseRejection)

	f.Deliveries.Compose(f.studies.Compose, replies.StudyDelivery)
	f.Deliveries.ComposeRemoval(f.Outbox.ComposeRemoval, outbox.RemovalKinds()...)
	f.Deliveries.ComposeRemoval(f.responses.ComposeRemoval, replies.ResponseDelivery)

	f.Deliveries.Record(outbox.RecordResults)
	f.Deliveries.Record(replies.RecordResults)
}

func (f *Federation) scheduleWork() {
	queue := f.config.Jobs
	jobs.Handle(queue, jobs.Records, f.Outbox.Greet)
	jobs.Handle(queue, jobs.Network, f.Replies.Recheck)
	jobs.Handle(queue, jobs.Network, f.readAfresh)
	jobs.Handle(queue, jobs.Records, f.Outbox.Federate)
	jobs.Handle(queue, jobs.Records, f.responses.Federate)
	jobs.Handle(queue, jobs.Records, f.studies.Federate)
	jobs.Handle(queue, jobs.Network, f.receiver.CatchUp)
	jobs.Handle(queue, jobs.Network, f.receiver.Reread)
	jobs.Handle(queue, jobs.Network, f.receiver.Complete)
	jobs.Handle(queue, jobs.Network, f.Suggestions.Read)
	jobs.Handle(queue, jobs.Long, f.ImageCopier.Copy)

	queue.Every(subscriptions.CheckEvery, "complete abridged findings", f.receiver.CompleteAbridged)
	queue.Every(subscriptions.CheckEvery, "check findings without a subscription", f.receiver.CheckOrphans)
	queue.Every(time.Minute, "delete unwanted copies of images", f.ImageCopier.Collect)
	queue.Every(time.Minute, "check subscriptions", f.Subscriptions.Check)
	queue.Every(time.Minute, "read nearby communities", f.Suggestions.Check)
	queue.Every(24*time.Hour, "remind origins", f.Outbox.RemindOrigins)
	queue.Every(time.Hour, "prune activity records", f.directory.Prune)
	queue.Every(time.Hour, "prune allowances for replies", f.Replies.Prune)
	queue.Every(time.Hour, "prune forwarded complaints", f.Complaints.Prune)
	queue.Every(time.Hour, "record what earlier posts hold", f.Outbox.RecordInlined)
	queue.Every(time.Hour, "repeat deletions", f.Outbox.RepeatDeletions)
	queue.Every(time.Hour, "prune withdrawals", f.Outbox.Prune)
	queue.Every(time.Hour, "recheck outside replies", f.Replies.RecheckDue)
	queue.Every(30*time.Minute, "read unblocked servers afresh", f.retryLifted)
}

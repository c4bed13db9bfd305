package usecase

import (
	"context"

	"github.com/mcplint/mcplint/capability"

	"example.com/libraries/viewerflow/pgx/internal/account"
	"example.com/libraries/viewerflow/pgx/internal/db"
	"example.com/libraries/viewerflow/pgx/internal/workshop"
)

type AddPartInput struct {
	WorkOrderID string `json:"work_order_id"`
	Name        string `json:"name"`
	Quantity    int32  `json:"quantity"`
}

var AddPartContract = capability.DefineContract[AddPartInput, db.WorkOrderPart]("add_part", capability.Spec{
	Description: "Add a part to an open work order.",
	Permission:  account.FleetWrite,
	Destructive: false,
})

func AddPart(svc *workshop.Service) capability.Capability[account.Viewer, AddPartInput, db.WorkOrderPart] {
	return capability.Implement(AddPartContract,
		func(ctx context.Context, viewer account.Viewer, in AddPartInput) (db.WorkOrderPart, error) {
			return svc.AddPart(ctx, viewer, in.WorkOrderID, in.Name, in.Quantity)
		})
}

type SetPartQuantityInput struct {
	PartID   string `json:"part_id"`
	Quantity int32  `json:"quantity"`
}

var SetPartQuantityContract = capability.DefineContract[SetPartQuantityInput, Done]("set_part_quantity", capability.Spec{
	Description: "Change how many of a part are needed.",
	Permission:  account.FleetWrite,
	Destructive: false,
})

func SetPartQuantity(svc *workshop.Service) capability.Capability[account.Viewer, SetPartQuantityInput, Done] {
	return capability.Implement(SetPartQuantityContract,
		func(ctx context.Context, viewer account.Viewer, in SetPartQuantityInput) (Done, error) {
			return Done{}, svc.SetPartQuantity(ctx, viewer, in.PartID, in.Quantity)
		})
}

type RemovePartInput struct {
	WorkOrderID string `json:"work_order_id"`
	PartID      string `json:"part_id"`
}

var RemovePartContract = capability.DefineContract[RemovePartInput, Done]("remove_part", capability.Spec{
	Description:   "Take a part off an open work order.",
	Permission:    account.FleetWrite,
	Destructive:   true,
	NeedsApproval: true,
})

func RemovePart(svc *workshop.Service) capability.Capability[account.Viewer, RemovePartInput, Done] {
	return capability.Implement(RemovePartContract,
		func(ctx context.Context, viewer account.Viewer, in RemovePartInput) (Done, error) {
			return Done{}, svc.RemovePart(ctx, viewer, in.WorkOrderID, in.PartID)
		})
}

type AssignWorkOrderInput struct {
	WorkOrderID string `json:"work_order_id"`
	UserID      string `json:"user_id"`
}

var AssignWorkOrderContract = capability.DefineContract[AssignWorkOrderInput, Done]("assign_work_order", capability.Spec{
	Description: "Give a work order to a colleague.",
	Permission:  account.FleetWrite,
	Destructive: false,
})

func AssignWorkOrder(svc *workshop.Service) capability.Capability[account.Viewer, AssignWorkOrderInput, Done] {
	return capability.Implement(AssignWorkOrderContract,
		func(ctx context.Context, viewer account.Viewer, in AssignWorkOrderInput) (Done, error) {
			return Done{}, svc.Assign(ctx, viewer, in.WorkOrderID, in.UserID)
		})
}

type ShowInspectionInput struct {
	InspectionID string `json:"inspection_id"`
}

var ShowInspectionContract = capability.DefineContract[ShowInspectionInput, workshop.Report]("show_inspection", capability.Spec{
	Description: "Show an inspection and its defects.",
	Permission:  account.FleetRead,
	ReadOnly:    true,
})

func ShowInspection(svc *workshop.Service) capability.Capability[account.Viewer, ShowInspectionInput, workshop.Report] {
	return capability.Implement(ShowInspectionContract,
		func(ctx context.Context, viewer account.Viewer, in ShowInspectionInput) (workshop.Report, error) {
			return svc.Inspection(ctx, viewer, in.InspectionID)
		})
}

type ReportDefectInput struct {
	InspectionID string `json:"inspection_id"`
	Note         string `json:"note"`
}

var ReportDefectContract = capability.DefineContract[ReportDefectInput, db.Defect]("report_defect", capability.Spec{
	Description: "Note a defect on an inspection.",
	Permission:  account.FleetWrite,
	Destructive: false,
})

func ReportDefect(svc *workshop.Service) capability.Capability[account.Viewer, ReportDefectInput, db.Defect] {
	return capability.Implement(ReportDefectContract,
		func(ctx context.Context, viewer account.Viewer, in ReportDefectInput) (db.Defect, error) {
			return svc.ReportDefect(ctx, viewer, in.InspectionID, in.Note)
		})
}
